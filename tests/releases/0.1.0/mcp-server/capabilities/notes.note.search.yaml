schema_version: "1.0"
id: notes.note.search
version: 1.0.0
status: active
name: Search notes
summary: Finds notes by their text.
model_description: Find the team's notes that contain some text.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [text]
  properties:
    text: { type: string, minLength: 1, description: What to look for. Letter case is ignored. }
    limit: { type: integer, minimum: 1, maximum: 50, default: 10 }
output_schema:
  type: object
  additionalProperties: false
  required: [notes]
  properties:
    notes: { type: array, items: { type: string } }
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
authorization: { permissions: [notes.read], tenant_scoped: false, requires_user_context: true }
policy:
  approval_required: false
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: summary, log_outputs: summary }
evals:
  golden:
    - ../evals/notes.note.question_only_searches.yaml
