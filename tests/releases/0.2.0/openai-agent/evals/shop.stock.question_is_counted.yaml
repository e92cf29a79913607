schema_version: "1.0"
id: shop.stock.question_is_counted
capability_under_test: shop.stock.count
input:
  user_message: How many P-200 do we have?
expected:
  selected_capabilities:
    includes: [shop.stock.count]
    excludes: [shop.order.quote]
  tool_calls:
    - capability_id: shop.stock.count
      args_match: { part: P-200 }
scorers:
  - type: tool_selection_includes
  - type: tool_selection_excludes
  - type: tool_input_json_subset
