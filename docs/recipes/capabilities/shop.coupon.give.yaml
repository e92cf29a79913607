schema_version: "1.0"
id: shop.coupon.give
version: 1.0.0
status: active
name: Give a coupon
summary: Give a coupon.
model_description: Give a coupon.
capability_type: workflow_step
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  required: [account]
  properties:
    account: { type: string }
output_schema: { type: object }

records:
  before: { coupons: true }
policy:
  deny_if:
    - rule: three_at_most
      reason: A conversation gets at most three coupons.
      when: size(conversation.coupons) >= 3

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: false, writes_data: true, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
