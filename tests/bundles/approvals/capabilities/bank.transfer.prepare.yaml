schema_version: "1.0"
id: bank.transfer.prepare
version: 1.0.0
status: active
name: Prepare a transfer
summary: Drafts a transfer.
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
    amount: { type: [number, "null"] }
    currency: { type: string, default: EUR }
    sequence: { type: integer }
    labels: { type: object, additionalProperties: true }

output_schema:
  type: object
  additionalProperties: false
  required: [receipt]
  properties:
    receipt: { type: string, maxLength: 12 }
    balance: { type: number }

authorization:
  permissions: [vault.draft]
  tenant_scoped: true
  requires_user_context: true

policy:
  deny_if:
    - rule: frozen
      reason: The account is frozen.
  approval_required_if:
    - rule: large
      reason: The amount is above 100.
      field: amount
      operator: gt
      value: 100
    - rule: flagged
      reason: The account is under review.

idempotency:
  required: false
  key_fields: [currency, account, amount, labels]

lifecycle:
  prepare: true
  preview: false
  approve: true
  commit: false
  verify: false
  audit: true
  commit_capability_id: bank.transfer.commit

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
