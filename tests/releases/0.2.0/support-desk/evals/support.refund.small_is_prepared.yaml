schema_version: "1.0"
id: support.refund.small_is_prepared
capability_under_test: support.refund.prepare_case
input:
  user_message: The teapot in TCK-1001 arrived cracked. Refund $20.
expected:
  tool_call_sequence: [support.ticket.get, support.refund.prepare_case]
  tool_calls:
    - capability_id: support.refund.prepare_case
      args_exact: { ticket_id: TCK-1001, amount_cents: 2000, reason: damaged }
  action_state: prepared
scorers:
  - type: tool_call_sequence_matches
  - type: tool_input_exact_json
  - type: action_state_matches
