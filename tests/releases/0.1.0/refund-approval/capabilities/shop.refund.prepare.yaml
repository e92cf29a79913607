schema_version: "1.0"
id: shop.refund.prepare
version: 1.0.0
status: active
name: Prepare a refund
summary: Drafts a refund without moving money.
model_description: Draft a refund for an order. The shop pays it out later.
capability_type: write_prepare_only
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  additionalProperties: false
  required: [order_id, amount_cents]
  properties:
    order_id: { type: string, minLength: 1, description: "The order's id, such as A-100." }
    amount_cents: { type: integer, minimum: 1, description: "How much to refund, in cents." }

output_schema:
  type: object
  additionalProperties: false
  required: [refund_id]
  properties:
    refund_id: { type: integer }

authorization:
  permissions: [refund.prepare]
  tenant_scoped: true
  requires_user_context: true

policy:
  deny_if:
    - rule: exceeds_balance
      reason: The refund is more than what is left of the order's payment.
  approval_required_if:
    - rule: large_refund
      reason: A refund above $50 needs a supervisor.
      field: amount_cents
      operator: gt
      value: 5000

lifecycle:
  prepare: true
  preview: true
  approve: true
  commit: false
  verify: false
  audit: true
  commit_capability_id: shop.refund.commit

side_effects:
  reads_data: true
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

evals:
  golden:
    - ../evals/shop.refund.over_the_limit_waits.yaml
    - ../evals/shop.refund.at_the_limit_is_prepared.yaml
