openapi: 3.1.0
info: { title: Courier, version: "1" }
security: [{ key: [] }]
paths:
  /parcels:
    get:
      operationId: listParcels
      summary: List the parcels that have been booked.
      parameters:
        - { name: town, in: query, description: Only parcels to this town., schema: { type: string } }
      responses:
        200:
          description: The parcels.
          content:
            application/json:
              schema:
                type: object
                properties:
                  parcels: { type: array, items: { $ref: "#/components/schemas/Parcel" } }
    post:
      operationId: bookParcel
      summary: Book a parcel. Its insurance is charged to the account.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Parcel" } } }
      responses:
        201: { $ref: "#/components/responses/Parcel" }
  /parcels/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getParcel
      summary: Show one parcel.
      responses:
        200: { $ref: "#/components/responses/Parcel" }
    patch:
      operationId: redirectParcel
      summary: Send a parcel to another town.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [town], properties: { town: { type: string } } }
      responses:
        200: { $ref: "#/components/responses/Parcel" }
    delete:
      operationId: cancelParcel
      summary: Cancel a parcel.
      responses:
        204: { description: It is cancelled. }
  /account:
    delete:
      operationId: closeAccount
      summary: Close the account. No model needs this, so it is not imported.
      responses:
        204: { description: It is closed. }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Api-Key }
  responses:
    Parcel:
      description: The parcel.
      content: { application/json: { schema: { $ref: "#/components/schemas/Parcel" } } }
  schemas:
    Parcel:
      type: object
      required: [id, town, insured_cents]
      properties:
        id: { type: string, readOnly: true }
        town: { type: string, minLength: 1 }
        insured_cents: { type: integer, minimum: 0 }
