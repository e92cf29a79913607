schema_version: "1.0"
id: notes.note.text_is_kept
capability_under_test: notes.note.add
input:
  user_message: Add "Buy stamps" to my home notebook.
expected:
  tool_calls:
    - capability_id: notes.note.add
      args_exact: { notebook: home, text: Buy stamps }
  action_state: committed
scorers:
  - type: tool_input_exact_json
  - type: action_state_matches
