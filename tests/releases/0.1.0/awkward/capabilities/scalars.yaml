schema_version: "1.0"
id: awkward.shape.scalars
version: 1.0.0
status: active
name: Awkward scalars
summary: Exact numbers, patterns and formats.
model_description: Exact numbers, patterns and formats.
capability_type: read_data
autonomy_tier: A1
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  properties:
    signed: { type: integer }
    unsigned: { type: integer, minimum: 0, maximum: 18446744073709551615 }
    below: { type: integer, exclusiveMaximum: 9007199254740993 }
    ratio: { type: number, minimum: 0, exclusiveMinimum: true, maximum: 1 }
    level: { enum: [1, 2, 3] }
    price: { $ref: "../schemas/money.yaml#/$defs/Money" }
    initials: { type: string, maxLength: 2 }
    pin: { type: string, pattern: '^\d{4}$' }
    word: { type: string, pattern: '^(?!admin$)\p{L}+$' }
    day: { type: string, format: date }
output_schema: { type: [object, "null"], required: [total], properties: { total: { type: integer } } }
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
authorization: { permissions: [shape.read], tenant_scoped: false, requires_user_context: false }
policy: { approval_required: false }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: none, log_outputs: none }
