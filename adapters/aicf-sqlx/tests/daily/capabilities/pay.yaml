id: shop.order.pay
model_description: Pay for an order.
capability_type: workflow_step
authorization: { permissions: [pay] }
input_schema:
  type: object
  required: [payee, amount]
  properties:
    payee: { type: string, format: email }
    amount: { type: string, format: decimal, minimum: 0 }
idempotency: { key_fields: [payee, amount] }
records:
  before:
    paid: { payee: args.payee, amount: args.amount }
policy: { approval_required: false }
