id: courier.tools.get_parcel
tool_name: getParcel
capability_type: read_data
model_description: Show one parcel.
authorization: { permissions: [courier.tools.get_parcel] }
domain: courier
input_schema:
  type: object
  additionalProperties: false
  required: [id]
  properties:
    id:
      type: string
output_schema:
  type: object
  $ref: "../schemas/courier/output/parcel.yaml#/$defs/Parcel"
extensions:
  imported_name: getParcel
  http:
    method: GET
    path: "/parcels/{id}"
    parameters:
      - argument: id
        name: id
        in: path
        style: simple
        explode: false
