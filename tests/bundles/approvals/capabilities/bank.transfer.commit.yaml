schema_version: "1.0"
id: bank.transfer.commit
version: 1.0.0
status: active
name: Commit a transfer
summary: Moves the money.
model_description: Carry out a transfer.
capability_type: write_commit
autonomy_tier: A0
risk_tier: high

input_schema:
  type: object
  additionalProperties: false
  required: [account, amount]
  properties:
    account: { type: string }
    amount: { type: number, exclusiveMinimum: 0 }

output_schema:
  type: object
  additionalProperties: false
  required: [receipt]
  properties:
    receipt: { type: string, maxLength: 12 }
    balance: { type: number }

authorization:
  permissions: [vault.move]
  tenant_scoped: true
  requires_user_context: true

policy:
  approval_required: true

idempotency:
  required: true
  key_fields: [account, amount]

lifecycle:
  prepare: false
  preview: false
  approve: false
  commit: true
  verify: false
  audit: true

side_effects:
  reads_data: false
  writes_data: true
  creates_records: false
  updates_records: false
  deletes_records: false
  sends_external_messages: false
  charges_money: true
  refunds_money: false
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: false

observability:
  log_inputs: summary
  log_outputs: summary
