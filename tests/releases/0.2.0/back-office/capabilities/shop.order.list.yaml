id: shop.order.list
capability_type: read_data
model_description: List a customer's orders.
authorization: { permissions: [office.read] }
input_schema:
  type: object
  required: [customer_id]
  properties:
    customer_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    since: { type: string, format: date, description: Leave it out for all orders. }
output_schema: { type: array, items: { $ref: "../schemas/common.yaml#/$defs/Order" } }
