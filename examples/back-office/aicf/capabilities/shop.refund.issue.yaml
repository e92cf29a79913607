id: shop.refund.issue
capability_type: write_commit
model_description: Refund some or all of an order, in the order's currency.
authorization: { permissions: [office.write] }
side_effects: [writes_data, refunds_money]
input_schema:
  type: object
  required: [customer_id, order_id, reference, amount, currency]
  properties:
    customer_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    order_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    reference: { $ref: "../schemas/common.yaml#/$defs/Reference" }
    amount: { $ref: "../schemas/common.yaml#/$defs/Amount" }
    currency: { $ref: "../schemas/common.yaml#/$defs/Currency" }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Refund" }
idempotency: { key_fields: [order_id, reference] }
records:
  before:
    refunds: { amount: args.amount, currency: args.currency }
constants:
  limits:
    large: { EUR: 500, JPY: 50000 }
    very_large: { EUR: 10000, JPY: 1000000 }
    daily: { EUR: 25000, JPY: 2500000 }
# Small refunds run unreviewed on purpose.
allow: [missing_required_approval_policy]
policy:
  approval_required: false
  deny_if:
    - rule: three_at_most
      reason: A conversation gets at most three refunds.
      when: size(conversation.refunds) >= 3
    - rule: daily_budget
      reason: The day's budget for refunds is spent.
      when: >-
        tenant.refunds.within('24h').filter(r, r.currency == args.currency).map(r, r.amount).sum()
        + args.amount > constants.limits.daily[args.currency]
  approval_required_if:
    - rule: large
      reason: A refund over 500 EUR or 50,000 JPY must be confirmed.
      when: args.amount > constants.limits.large[args.currency]
      reviewers: { permission: office.write, requester: true, amend: [amount], remember: { by: [order_id], for: 1h } }
    - rule: very_large
      reason: A refund over 10,000 EUR or 1,000,000 JPY needs two supervisors.
      when: args.amount > constants.limits.very_large[args.currency]
      reviewers: { count: 2, permission: office.supervise, amend: [amount] }
