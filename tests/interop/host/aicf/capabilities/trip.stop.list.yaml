schema_version: "1.0"
id: trip.stop.list
version: 1.0.0
status: active
name: List stops
summary: A property name that is no identifier.
model_description: List the stops.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  properties:
    page.size: { type: integer }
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
  approval_required: false
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: summary, log_outputs: summary }
