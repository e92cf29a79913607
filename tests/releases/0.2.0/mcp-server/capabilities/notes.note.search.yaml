id: notes.note.search
model_description: Find the team's notes that contain some text.
capability_type: read_data
autonomy_tier: A2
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
authorization: { permissions: [notes.read], tenant_scoped: false }
evals:
  golden:
    - ../evals/notes.note.question_only_searches.yaml
