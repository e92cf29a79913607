id: shop.order.cancel
capability_type: workflow_step
model_description: Cancel an order. It refunds nothing.
authorization: { permissions: [office.write] }
input_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/OfOrder" }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Order" }
idempotency: { key_fields: [order_id] }
