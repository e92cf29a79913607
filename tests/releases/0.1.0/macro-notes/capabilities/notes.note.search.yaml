schema_version: "1.0"
id: notes.note.search
version: 1.0.0
status: active
name: Search notes
summary: Finds notes by their text.
model_description: Find the user's notes that contain a phrase.
capability_type: read_data
autonomy_tier: A1
risk_tier: low

input_schema:
  type: object
  additionalProperties: false
  required: [phrase]
  properties:
    phrase: { type: string, minLength: 1, description: The text to look for. }
    limit: { type: integer, minimum: 1, maximum: 20, default: 5, description: The most notes to return. }

output_schema:
  type: object
  additionalProperties: false
  required: [notes]
  properties:
    notes: { type: array, items: { type: string } }

authorization:
  permissions: [notes.read]
  tenant_scoped: true
  requires_user_context: true

policy:
  approval_required: false

lifecycle:
  prepare: false
  preview: false
  approve: false
  commit: false
  verify: false
  audit: false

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

observability:
  log_inputs: summary
  log_outputs: summary

evals:
  golden:
    - ../evals/notes.note.phrase_is_searched.yaml
