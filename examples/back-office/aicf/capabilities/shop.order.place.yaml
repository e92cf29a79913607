id: shop.order.place
capability_type: workflow_step
model_description: Place an order for a customer.
authorization: { permissions: [office.write] }
side_effects: [writes_data, creates_records]
input_schema:
  type: object
  required: [customer_id, reference, currency, lines]
  properties:
    customer_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    reference: { type: string, minLength: 1, description: The customer's own number. Each is ordered once. }
    currency: { $ref: "../schemas/common.yaml#/$defs/Currency" }
    lines: { type: array, minItems: 1, maxItems: 50, items: { $ref: "../schemas/common.yaml#/$defs/Line" } }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Order" }
idempotency: { key_fields: [customer_id, reference] }
policy:
  approval_required: false
  approval_required_if:
    - rule: large_line
      reason: A line of more than 100 needs a second look.
      when: args.lines.exists(line, line.quantity > 100)

      reviewers: { requester: true }
