# yaml-language-server: $schema=../.schemas/entity.json
# An entity describes a business object. It enforces nothing.
schema_version: "1.0"
id: Note
version: 1.0.0
name: Note
summary: A short text that a user has saved.
canonical_id:
  field: id
data_classification:
  default: internal
lookup:
  primary_capability: notes.note.get
allowed_actions: [notes.note.get]
model_guidance: Look a note up by its id, and never guess what it says.
