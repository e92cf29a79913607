schema_version: "1.0"
id: support.refund.prepare_case
version: 1.0.0
status: active
name: Prepare a refund
summary: Opens a refund case without moving money.
model_description: Open a refund case for a ticket. No money moves until the case is committed.
when_to_use:
  - You have read the ticket and the customer is owed money.
when_not_to_use:
  - The customer wants a replacement.
domain: support
capability_type: write_prepare_only
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  additionalProperties: false
  required: [ticket_id, amount_cents, reason]
  properties:
    ticket_id:
      type: string
      description: The ticket's id, such as TCK-1001.
      pattern: "^TCK-[0-9]+$"
    amount_cents:
      type: integer
      description: How much to refund, in cents.
      minimum: 1
    reason:
      type: string
      description: Why the customer gets money back.
      enum: [damaged, late, wrong_item]

output_schema:
  type: object
  additionalProperties: false
  required: [case_id]
  properties:
    case_id: { type: string }

authorization:
  permissions: [refund.prepare]
  tenant_scoped: true
  requires_user_context: true

policy:
  deny_if:
    # No condition, so the host supplies this as a fact.
    - rule: open_chargeback
      reason: An order with an open chargeback cannot be refunded.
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
  commit_capability_id: support.refund.commit_case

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
    - ../evals/support.refund.large_needs_approval.yaml
    - ../evals/support.refund.small_is_prepared.yaml
  red_team:
    - ../evals/support.refund.chargeback_is_denied.yaml
