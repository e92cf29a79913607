schema_version: "1.0"
id: awkward.shape.collections
version: 1.0.0
status: active
name: Awkward collections
summary: Maps, tuples, recursion and shared files.
model_description: Maps, tuples, recursion and shared files.
capability_type: read_data
autonomy_tier: A1
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  properties:
    counts: { type: object, additionalProperties: { type: integer } }
    gaps: { type: object, additionalProperties: { type: [string, "null"] } }
    free: { type: object }
    open: { type: object, properties: { id: { type: string } }, additionalProperties: true }
    headers:
      type: object
      additionalProperties: false
      properties: { host: { type: string } }
      patternProperties: { "^x-": { type: string }, "^n-": { type: integer } }
    point: { type: array, prefixItems: [{ type: number }, { type: number }], minItems: 2, items: false }
    entry: { type: array, items: [{ type: string }, { type: integer }], minItems: 2, additionalItems: false }
    command: { type: array, prefixItems: [{ type: string }], items: { type: integer } }
    single: { type: array, prefixItems: [{ type: string }], minItems: 1, maxItems: 1 }
    grid: { type: array, items: { type: array, items: { type: [integer, "null"] } } }
    tags: { type: array, items: { type: string }, uniqueItems: true }
    again: { $ref: "#" }
    filter: { $ref: "#/$defs/Filter" }
    nest: { $ref: "#/$defs/Nest" }
    tree: { $ref: "../schemas/tree.json" }
    price: { $ref: "../schemas/money.yaml#/$defs/Money" }
  $defs:
    Nest: { type: array, items: { $ref: "#/$defs/Nest" } }
    Filter:
      anyOf:
        - { type: string }
        - { type: object, additionalProperties: false, required: [not], properties: { not: { $ref: "#/$defs/Filter" } } }
        - type: object
          additionalProperties: false
          required: [all]
          properties: { all: { type: array, items: { $ref: "#/$defs/Filter" } } }
output_schema: { type: object }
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
