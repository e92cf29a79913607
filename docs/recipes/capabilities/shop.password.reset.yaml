schema_version: "1.0"
id: shop.password.reset
version: 1.0.0
status: active
name: Start a password reset
summary: Start a password reset.
model_description: Start a password reset.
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
  before: { resets: args.account }
policy:
  deny_if:
    - rule: cool_down
      reason: A reset was sent in the last ten minutes.
      when: args.account in tenant.resets.within('10m')

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: false, writes_data: true, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
