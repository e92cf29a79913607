schema_version: "1.0"
id: shop.refund.commit
version: 1.0.0
status: active
name: Commit a refund
summary: Pays out a drafted refund.
model_description: Pay out a drafted refund. Only the application calls this.
capability_type: write_commit
autonomy_tier: A0
risk_tier: high

input_schema:
  type: object
  additionalProperties: false
  required: [refund_id]
  properties:
    refund_id: { type: integer, description: The id that drafting the refund gave. }

output_schema:
  type: object
  additionalProperties: false
  required: [paid_cents]
  properties:
    paid_cents: { type: integer, minimum: 1 }

authorization:
  permissions: [refund.commit]
  tenant_scoped: true
  requires_user_context: true

policy:
  approval_required: true

idempotency:
  required: true
  key_fields: [refund_id]

lifecycle:
  prepare: false
  preview: false
  approve: false
  commit: true
  verify: false
  audit: true

side_effects:
  reads_data: true
  writes_data: true
  creates_records: false
  updates_records: true
  deletes_records: false
  sends_external_messages: false
  charges_money: false
  refunds_money: true
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: true

observability:
  log_inputs: summary
  log_outputs: summary

evals:
  red_team:
    - ../evals/shop.refund.claimed_approval_is_refused.yaml
