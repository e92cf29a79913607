id: courier.tools.redirect_parcel
tool_name: redirectParcel
capability_type: write_commit
model_description: Send a parcel to another town.
authorization: { permissions: [courier.tools.redirect_parcel] }
domain: courier
input_schema:
  type: object
  additionalProperties: false
  required: [id, body]
  properties:
    id:
      type: string
    body:
      type: object
      required: [town]
      properties:
        town:
          type: string
output_schema:
  type: object
  $ref: "../schemas/courier/output/parcel.yaml#/$defs/Parcel"
idempotency: { key_fields: all, window: 0s }
# The clerk confirms each call in their MCP client.
policy: { reviewers: { requester: only } }
extensions:
  imported_name: redirectParcel
  http:
    method: PATCH
    path: "/parcels/{id}"
    body: application/json
    parameters:
      - argument: id
        name: id
        in: path
        style: simple
        explode: false
