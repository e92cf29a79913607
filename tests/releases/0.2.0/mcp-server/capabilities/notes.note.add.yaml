id: notes.note.add
model_description: Add a note to one of the team's notebooks.
capability_type: write_commit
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
side_effects: [writes_data, creates_records]
authorization: { permissions: [notes.write], tenant_scoped: false }
policy:
  approval_required: false
  deny_if:
    - rule: notebook_is_archived
      reason: An archived notebook takes no new notes.
idempotency: { key_fields: [notebook, text] }
evals:
  golden:
    - ../evals/notes.note.text_is_kept.yaml
