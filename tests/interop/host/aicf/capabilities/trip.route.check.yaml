schema_version: "1.0"
id: trip.route.check
version: 1.0.0
status: active
name: Check a route
summary: A recursive schema.
model_description: Check a route and its onward legs.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [route]
  properties:
    route: { $ref: "#/$defs/Leg" }
  $defs:
    Leg:
      type: object
      additionalProperties: false
      required: [to]
      properties:
        to: { type: string }
        onward: { type: array, items: { $ref: "#/$defs/Leg" } }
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
