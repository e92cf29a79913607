schema_version: "1.0"
id: notes.note.phrase_is_searched
capability_under_test: notes.note.search
input:
  user_message: Find my notes that say "dentist".
expected:
  selected_capabilities:
    includes: [notes.note.search]
  tool_calls:
    - capability_id: notes.note.search
      args_match: { phrase: dentist }
scorers:
  - type: tool_selection_includes
  - type: tool_input_json_subset
