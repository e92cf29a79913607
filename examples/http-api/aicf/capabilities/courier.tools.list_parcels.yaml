id: courier.tools.list_parcels
tool_name: listParcels
capability_type: read_data
model_description: List the parcels that have been booked.
authorization: { permissions: [courier.tools.list_parcels] }
domain: courier
input_schema:
  type: object
  additionalProperties: false
  properties:
    town:
      type: string
      description: Only parcels to this town.
output_schema:
  type: object
  properties:
    parcels:
      type: [array, "null"]
      items:
        $ref: "../schemas/courier/output/parcel.yaml#/$defs/Parcel"
  additionalProperties: true
extensions:
  imported_name: listParcels
  http:
    method: GET
    path: "/parcels"
    parameters:
      - argument: town
        name: town
        in: query
        style: form
        explode: true
