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
    # In hundredths, since a sum of doubles can miss its limit by a hair.
    refunds: { hundredths: int(double(args.amount) * 100.0 + 0.5), currency: args.currency }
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
        tenant.refunds.within('24h').filter(r, r.currency == args.currency).map(r, r.hundredths).sum()
        + int(double(args.amount) * 100.0 + 0.5) > (args.currency == 'JPY' ? 2500000 : 25000) * 100
  approval_required_if:
    - rule: large
      reason: A refund over 500 EUR or 50,000 JPY must be confirmed.
      when: "double(args.amount) > (args.currency == 'JPY' ? 50000.0 : 500.0)"
      reviewers: { permission: office.write, requester: true }
    - rule: very_large
      reason: A refund over 10,000 EUR or 1,000,000 JPY needs two supervisors.
      when: "double(args.amount) > (args.currency == 'JPY' ? 1000000.0 : 10000.0)"
      reviewers: { count: 2, permission: office.supervise }
