id: support.refund.commit_case
name: Commit a refund
summary: Pays out a prepared refund case.
model_description: Pay out a refund case. Only the application calls this.
domain: support
capability_type: write_commit
autonomy_tier: A0
risk_tier: high

input_schema:
  type: object
  additionalProperties: false
  required: [case_id]
  properties:
    case_id:
      type: string
      description: The id that preparing the refund gave.
      minLength: 1

output_schema:
  type: object
  additionalProperties: false
  required: [case_id, refunded_cents]
  properties:
    case_id: { type: string }
    refunded_cents: { type: integer, minimum: 1 }

authorization: { permissions: [refund.commit] }

policy:
  approval_required: true

idempotency: { key_fields: [case_id] }

side_effects: [reads_data, writes_data, updates_records, refunds_money, irreversible]

observability:
  log_inputs: summary
  log_outputs: summary

evals:
  red_team:
    - ../evals/support.refund.payout_is_refused.yaml
