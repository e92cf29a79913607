id: hall.slot.book
capability_type: write_commit
risk_tier: low
model_description: Book a slot.
authorization: { permissions: [book], tenant_scoped: false, requires_user_context: false }
idempotency: { required: true, key_fields: [hall, at] }
input_schema:
  type: object
  required: [price, at, hall]
  properties:
    price: { type: string, format: decimal }
    at: { type: string, format: date-time }
    hall: { type: string, format: uuid }
output_schema: { type: object }
facts:
  taken: { type: array, items: { type: string, format: date-time } }
  closed: { type: string }
policy:
  approval_required: false
  deny_if:
    - { rule: dear, reason: Too dear., when: args.price >= '1000.00' }
    - { rule: taken, reason: The slot is taken., when: args.at in facts.taken }
    - { rule: closed, reason: The hall is closed., when: args.hall == facts.closed }
