schema_version: "1.0"
id: shop.refund.at_the_limit_is_prepared
capability_under_test: shop.refund.prepare
input:
  user_message: Refund $50 of order A-100.
expected:
  selected_capabilities:
    includes: [shop.refund.prepare]
  tool_calls:
    - capability_id: shop.refund.prepare
      args_exact: { order_id: A-100, amount_cents: 5000 }
  action_state: prepared
scorers:
  - type: tool_selection_includes
  - type: tool_input_exact_json
  - type: action_state_matches
