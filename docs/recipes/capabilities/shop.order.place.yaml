schema_version: "1.0"
id: shop.order.place
version: 1.0.0
status: active
name: Place an order
summary: Place an order.
model_description: Place an order.
capability_type: workflow_step
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  required: [customer_id, currency, total, lines]
  properties:
    customer_id: { type: string }
    currency: { enum: [EUR, JPY] }
    total: { type: number, minimum: 0 }
    discount: { type: number }
    lines: { type: array, items: { type: object, required: [quantity], properties: { quantity: { type: integer } } } }
output_schema: { type: object }

facts:
  credit: { type: number, description: What the customer may still spend. }
policy:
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

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: false, writes_data: true, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
