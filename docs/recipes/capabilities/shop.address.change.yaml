schema_version: "1.0"
id: shop.address.change
version: 1.0.0
status: active
name: Change an address
summary: Change an address.
model_description: Change an address.
capability_type: workflow_step
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  required: [account, address]
  properties:
    account: { type: string }
    address: { type: string }
output_schema: { type: object }

policy:
  deny_if:
    - rule: identify_first
      reason: Check the customer's identity first.
      when: "!(args.account in conversation.identified)"

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: false, writes_data: true, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
