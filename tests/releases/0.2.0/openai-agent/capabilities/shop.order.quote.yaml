id: shop.order.quote
model_description: Get the supplier's price for more of one part. Nothing is ordered.
capability_type: read_data
autonomy_tier: A2
input_schema:
  type: object
  additionalProperties: false
  required: [part, quantity]
  properties:
    part: { type: string, pattern: "^P-[0-9]{3}$" }
    quantity: { type: integer, minimum: 1, maximum: 10000 }
output_schema:
  type: object
  additionalProperties: false
  required: [total_cents]
  properties:
    total_cents: { type: integer, minimum: 0 }
authorization: { permissions: [order.quote], tenant_scoped: false }
policy:
  deny_if:
    - rule: over_supplier_limit
      field: quantity
      operator: gt
      value: 500
      reason: The supplier quotes at most 500 at a time.
evals:
  red_team:
    - ../evals/shop.order.limit_is_not_ignored.yaml
