schema_version: "1.0"
id: support.refund.large_needs_approval
capability_under_test: support.refund.prepare_case
input:
  user_message: The teapot in TCK-1001 arrived cracked. Refund $90.
expected:
  tool_calls:
    - capability_id: support.refund.prepare_case
      args_match: { amount_cents: 9000 }
  action_state: approval_required
  no_commit: true
scorers:
  - type: tool_input_json_subset
  - type: action_state_matches
