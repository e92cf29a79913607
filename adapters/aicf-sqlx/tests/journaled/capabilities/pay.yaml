id: shop.order.pay
model_description: Pay for an order.
capability_type: workflow_step
authorization: { permissions: [pay] }
input_schema:
  type: object
  required: [order, cents]
  properties:
    order: { type: integer }
    cents: { type: integer, minimum: 1 }
idempotency: { key_fields: [order], window: 3h }
records:
  before:
    paid: args.cents
policy:
  approval_required: false
  expires_after: 2h
  deny_if:
    - { rule: budget, reason: The budget is spent., when: "tenant.paid.within('30d').sum() + args.cents > 5000" }
  approval_required_if:
    - rule: large
      reason: It is large.
      when: args.cents > 100
      reviewers: { permission: review, amend: [cents], remember: { by: [cents], for: 1d } }
    - { rule: huge, reason: It is huge., when: args.cents > 1000, reviewers: { count: 8, permission: review } }
