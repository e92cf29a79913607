schema_version: "1.0"
id: trip.ticket.show
version: 1.0.0
status: active
name: Show a ticket
summary: Shows the scans of a ticket.
model_description: Show the scans of a ticket.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  properties: { picture: { type: string }, receipt: { type: string }, note: { type: string } }
output_schema:
  type: object
  required: [received]
  properties:
    received:
      type: object
      properties:
        picture: { type: string, contentEncoding: base64, contentMediaType: image/png }
        receipt: { type: string, contentEncoding: base64, contentMediaType: application/pdf }
        note: { type: string }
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
