id: shop.refund.issue
model_description: Refund an order.
capability_type: workflow_step
authorization: { permissions: [shop] }
idempotency: { key_fields: [order_id] }
input_schema:
  type: object
  required: [order_id, cents]
  properties:
    order_id: { type: string }
    cents: { type: integer, minimum: 1 }
records:
  before:
    refunds: { order: args.order_id, cents: args.cents }
policy:
  approval_required: false
  approval_required_if:
    - rule: daily_budget
      reason: Refunds beyond $1,000 a day need a supervisor.
      when: tenant.refunds.within('24h').map(r, r.cents).sum() + args.cents > 100000
      reviewers: { permission: refund.approve }
  deny_if:
    - rule: once_per_order
      reason: This order has been refunded already.
      when: tenant.refunds.within('90d').exists(r, r.order == args.order_id)
