id: shop.order.get
capability_type: read_data
model_description: Read one order.
authorization: { permissions: [office.read] }
input_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/OfOrder" }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Order" }
