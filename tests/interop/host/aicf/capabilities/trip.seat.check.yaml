schema_version: "1.0"
id: trip.seat.check
version: 1.0.0
status: active
name: Check a seat
summary: Rules that deny a call or hold it for approval.
model_description: Check whether a row has a free seat.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [row]
  properties:
    row: { type: integer }
output_schema:
  type: object
  additionalProperties: false
  required: [received]
  properties:
    received: { type: object }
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
authorization: { permissions: [trip.plan], tenant_scoped: false, requires_user_context: true }
policy:
  deny_if:
    - { rule: crew_row, field: row, operator: eq, value: 13, reason: Row 13 is kept for the crew. }
  approval_required_if:
    - { rule: front_row, field: row, operator: eq, value: 1, reason: The purser gives out row 1. }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: summary, log_outputs: summary }
