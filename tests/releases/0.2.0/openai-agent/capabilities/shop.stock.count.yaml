id: shop.stock.count
model_description: Look up how many of one part are in stock.
capability_type: read_data
autonomy_tier: A2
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
authorization: { permissions: [stock.read], tenant_scoped: false }
evals:
  golden:
    - ../evals/shop.stock.question_is_counted.yaml
