schema_version: "1.0"
id: shop.order.quote
version: 1.0.0
status: active
name: Quote an order
summary: Prices an order from the supplier.
model_description: Get the supplier's price for more of one part. Nothing is ordered.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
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
side_effects:
  reads_data: true
  writes_data: false
  creates_records: false
  updates_records: false
  deletes_records: false
  sends_external_messages: false
  charges_money: false
  refunds_money: false
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: false
authorization: { permissions: [order.quote], tenant_scoped: false, requires_user_context: true }
policy:
  deny_if:
    - rule: over_supplier_limit
      field: quantity
      operator: gt
      value: 500
      reason: The supplier quotes at most 500 at a time.
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: summary, log_outputs: summary }
evals:
  red_team:
    - ../evals/shop.order.limit_is_not_ignored.yaml
