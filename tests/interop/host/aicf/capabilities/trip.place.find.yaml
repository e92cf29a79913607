schema_version: "1.0"
id: trip.place.find
version: 1.0.0
status: active
name: Find a place
summary: A union at the root.
model_description: Find a place by its name or by its code.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  oneOf:
    - required: [name]
      additionalProperties: false
      properties:
        name: { type: string }
    - required: [code]
      additionalProperties: false
      properties:
        code: { type: integer }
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
