schema_version: "1.0"
id: notes.note.add
version: 1.0.0
status: active
name: Add a note
summary: Adds a note to a notebook.
model_description: Add a note to one of the team's notebooks.
capability_type: write_commit
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [notebook, text]
  properties:
    notebook: { type: string, pattern: "^[a-z]{1,20}$" }
    text: { type: string, minLength: 1, maxLength: 500 }
output_schema:
  type: object
  additionalProperties: false
  required: [is_new]
  properties:
    is_new: { type: boolean, description: False if the notebook already had this note. }
side_effects:
  reads_data: false
  writes_data: true
  creates_records: true
  updates_records: false
  deletes_records: false
  sends_external_messages: false
  charges_money: false
  refunds_money: false
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: false
authorization: { permissions: [notes.write], tenant_scoped: false, requires_user_context: true }
policy:
  deny_if:
    - rule: notebook_is_archived
      reason: An archived notebook takes no new notes.
lifecycle: { prepare: false, preview: false, approve: false, commit: true, verify: false, audit: true }
idempotency: { required: true, key_fields: [notebook, text] }
observability: { log_inputs: summary, log_outputs: summary }
evals:
  golden:
    - ../evals/notes.note.text_is_kept.yaml
