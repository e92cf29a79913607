schema_version: "1.0"
id: shop.refund.issue
version: 1.0.0
status: active
name: Refund an order
summary: Refund an order.
model_description: Refund an order.
capability_type: workflow_step
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  required: [order_id, cents]
  properties:
    order_id: { type: string }
    cents: { type: integer, minimum: 1 }
output_schema: { type: object }

records:
  before:
    refunds: { order: args.order_id, cents: args.cents }
policy:
  approval_required_if:
    - rule: daily_budget
      reason: Refunds beyond $1,000 a day need a supervisor.
      when: tenant.refunds.within('24h').map(r, r.cents).sum() + args.cents > 100000
      reviewers: { permission: refund.approve }
  deny_if:
    - rule: once_per_order
      reason: This order has been refunded already.
      when: tenant.refunds.within('90d').exists(r, r.order == args.order_id)

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: false, writes_data: true, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
