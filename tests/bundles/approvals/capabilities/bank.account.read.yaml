schema_version: "1.0"
id: bank.account.read
version: 1.0.0
status: active
name: Read an account
summary: Reads one account.
model_description: Read an account.
capability_type: read_data
autonomy_tier: A1
risk_tier: low

input_schema:
  type: object
  additionalProperties: false
  required: [account]
  properties:
    account: { type: string }

output_schema:
  type: object
  additionalProperties: false
  required: [receipt]
  properties:
    receipt: { type: string, maxLength: 12 }
    balance: { type: number }

authorization:
  permissions: [vault.peek]
  tenant_scoped: true
  requires_user_context: true

policy:
  deny_if:
    - rule: frozen
      reason: The account is frozen.

idempotency:
  required: false
  key_fields: [account]

lifecycle:
  prepare: false
  preview: false
  approve: false
  commit: false
  verify: false
  audit: false

side_effects:
  reads_data: true
  writes_data: false
  creates_records: false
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
  trace_attributes:
    team: ledger
