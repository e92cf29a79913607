# yaml-language-server: $schema=../.schemas/eval.json
# An eval is one conversation and what a model should do in it. `aicf eval` scores what it did.
schema_version: "1.0"
id: notes.note.get.by_id
capability_under_test: notes.note.get
input:
  user_message: What does note n-42 say?
expected:
  selected_capabilities:
    includes: [notes.note.get]
  tool_calls:
    - capability_id: notes.note.get
      args_match: { id: n-42 }
scorers:
  - type: tool_selection_includes
  - type: tool_input_json_subset
