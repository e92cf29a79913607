schema_version: "1.0"
id: awkward.shape.unions
version: 1.0.0
status: active
name: Awkward unions
summary: Unions of every kind.
model_description: Unions of every kind.
capability_type: read_data
autonomy_tier: A1
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  properties:
    by_type: { type: [string, integer, boolean, "null"] }
    one_or_many: { anyOf: [{ type: string }, { type: array, items: { type: string } }] }
    whole_or_not: { anyOf: [{ type: integer }, { type: number }] }
    known_or_free: { anyOf: [{ enum: [auto, none] }, { type: string }] }
    mixed_values: { enum: [1, one, true, null, [1], { a: 1 }] }
    titled: { oneOf: [{ const: s, title: Small }, { const: l, title: Large }] }
    tagged:
      oneOf:
        - type: object
          additionalProperties: false
          required: [kind, radius]
          properties: { kind: { const: circle }, radius: { type: number } }
        - type: object
          additionalProperties: false
          required: [kind, side]
          properties: { kind: { enum: [square, diamond] }, side: { type: integer } }
        - { type: object, additionalProperties: false, required: [kind], properties: { kind: { const: dot } } }
    numbered:
      oneOf:
        - { type: object, additionalProperties: false, required: [v], properties: { v: { const: 1 }, a: { type: string } } }
        - { type: object, additionalProperties: false, required: [v], properties: { v: { const: 2 }, a: { type: integer } } }
    by_key:
      oneOf:
        - { type: object, additionalProperties: false, required: [email], properties: { email: { type: string } } }
        - { type: object, additionalProperties: false, required: [phone], properties: { phone: { type: string } } }
    overlapping:
      anyOf:
        - { type: object, properties: { a: { type: string } } }
        - { type: object, properties: { b: { type: integer } } }
      unevaluatedProperties: false
    lists: { anyOf: [{ type: array, items: { type: integer } }, { type: array, items: { type: string } }] }
    nested: { anyOf: [{ anyOf: [{ type: boolean }, { type: "null" }] }, { oneOf: [{ type: string }, { type: number }] }] }
    either:
      type: object
      additionalProperties: false
      properties: { id: { type: integer }, slug: { type: string } }
      oneOf: [{ required: [id] }, { required: [slug] }]
    extended:
      allOf:
        - { type: object, required: [a], properties: { a: { type: number } } }
        - { properties: { a: { type: integer }, b: { type: string } } }
      unevaluatedProperties: false
    conditional:
      type: object
      properties: { paid: { type: boolean } }
      if: { required: [paid], properties: { paid: { const: true } } }
      then: { required: [receipt], properties: { receipt: { type: string } } }
      else: { properties: { due: { type: integer } } }
      unevaluatedProperties: false
    not_text: { not: { type: string } }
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
