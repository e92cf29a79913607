id: notes.note.search
model_description: Find the user's notes that contain a phrase.
capability_type: read_data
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
authorization: { permissions: [notes.read] }
evals:
  golden:
    - ../evals/notes.note.phrase_is_searched.yaml
