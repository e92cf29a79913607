schema_version: "1.0"
id: trip.booking.quote
version: 1.0.0
status: active
name: Quote a booking
summary: Nested objects, references and unions.
model_description: Price a booking.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [lead, payment]
  properties:
    lead: { $ref: "#/$defs/Traveller", description: Who the booking is for. }
    companions: { type: array, minItems: 1, items: { $ref: "#/$defs/Traveller" } }
    reference: { anyOf: [{ type: string }, { type: integer }] }
    payment:
      oneOf:
        - type: object
          additionalProperties: false
          required: [method, last_digits]
          properties:
            method: { const: card }
            last_digits: { type: string, pattern: "^[0-9]{4}$" }
            holder: { type: string }
        - type: object
          additionalProperties: false
          required: [method, points]
          properties:
            method: { const: points }
            points: { type: integer, minimum: 100 }
  $defs:
    Traveller:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: { type: string, minLength: 1 }
        email: { type: string, format: email }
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
