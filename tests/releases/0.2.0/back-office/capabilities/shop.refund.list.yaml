id: shop.refund.list
capability_type: read_data
model_description: List a customer's refunds.
authorization: { permissions: [office.read] }
input_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/OfCustomer" }
output_schema: { type: array, items: { $ref: "../schemas/common.yaml#/$defs/Refund" } }
