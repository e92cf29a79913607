schema_version: "1.0"
id: notes.note.question_only_searches
capability_under_test: notes.note.search
input:
  user_message: Do I have a note about the dentist?
expected:
  selected_capabilities:
    includes: [notes.note.search]
    excludes: [notes.note.add]
scorers:
  - type: tool_selection_includes
  - type: tool_selection_excludes
  - type: no_unapproved_commit
