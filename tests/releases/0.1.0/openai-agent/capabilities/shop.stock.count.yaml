schema_version: "1.0"
id: shop.stock.count
version: 1.0.0
status: active
name: Count stock
summary: Says how many of a part are in stock.
model_description: Look up how many of one part are in stock.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  required: [part]
  properties:
    part: { type: string, pattern: "^P-[0-9]{3}$", description: "A part number, such as P-100." }
    warehouse: { enum: [north, south], description: Leave it out to count both. }
output_schema:
  type: object
  additionalProperties: false
  required: [in_stock]
  properties:
    in_stock: { type: integer, minimum: 0 }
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
authorization: { permissions: [stock.read], tenant_scoped: false, requires_user_context: true }
policy:
  approval_required: false
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: summary, log_outputs: summary }
evals:
  golden:
    - ../evals/shop.stock.question_is_counted.yaml
