schema_version: "1.0"
id: trip.fare.search
version: 1.0.0
status: active
name: Search fares
summary: Optional fields, bounds, formats and a default.
model_description: Search for fares.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [origin, date]
  properties:
    origin: { type: string, pattern: "^[A-Z]{3}$", description: An airport code. }
    cabin: { enum: [economy, business] }
    date: { type: string, format: date }
    seats: { type: integer, minimum: 1, maximum: 9, default: 1 }
    budget: { type: number, exclusiveMinimum: 0, multipleOf: 0.01 }
    via: { type: array, items: { type: string, minLength: 3 }, maxItems: 3, uniqueItems: true }
    title: { type: [string, "null"], default: null, maxLength: 40 }
  examples:
    - { origin: OSL, date: "2027-03-01" }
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
