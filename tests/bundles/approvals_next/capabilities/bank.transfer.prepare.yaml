schema_version: "1.0"
id: bank.transfer.prepare
version: 1.1.0
status: active
name: Prepare a transfer
summary: A later version of the capability in the approvals bundle.
model_description: Draft a transfer.
capability_type: write_prepare_only
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  additionalProperties: false
  required: [account]
  properties:
    account: { type: string }
    amount: { type: number }
    currency: { type: string, default: EUR }

output_schema:
  type: object
  additionalProperties: false
  required: [receipt]
  properties:
    receipt: { type: string }

authorization:
  permissions: [vault.draft]
  tenant_scoped: true
  requires_user_context: true

policy:
  approval_required: false

lifecycle:
  prepare: true
  preview: false
  approve: false
  commit: false
  verify: false
  audit: true

side_effects:
  reads_data: false
  writes_data: true
  creates_records: true
  updates_records: false
  deletes_records: false
  sends_external_messages: false
  charges_money: false
  refunds_money: false
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: false

observability:
  log_inputs: summary
  log_outputs: summary
