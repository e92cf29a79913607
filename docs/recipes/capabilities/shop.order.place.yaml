id: shop.order.place
model_description: Place an order.
capability_type: workflow_step
authorization: { permissions: [shop] }
idempotency: { key_fields: [customer_id, lines] }
input_schema:
  type: object
  required: [customer_id, currency, total, lines]
  properties:
    customer_id: { type: string }
    currency: { enum: [EUR, JPY] }
    total: { type: number, minimum: 0 }
    discount: { type: number }
    lines: { type: array, items: { type: object, required: [quantity], properties: { quantity: { type: integer } } } }
facts:
  credit: { type: number, description: What the customer may still spend. }
policy:
  approval_required: false
  deny_if:
    - rule: over_credit
      reason: The order is above the customer's credit.
      when: args.total > facts.credit
  approval_required_if:
    - rule: large
      reason: A large order needs a supervisor.
      when: "args.total > (args.currency == 'JPY' ? 50000 : 500)"
    - rule: many_of_one
      reason: More than 100 of one item needs a supervisor.
      when: args.lines.exists(line, line.quantity > 100)
    - rule: discount
      reason: Only a lead gives more than 10%.
      when: has(args.discount) && args.discount > 0.1 && caller.role != 'lead'
  reviewers: { permission: order.approve }
