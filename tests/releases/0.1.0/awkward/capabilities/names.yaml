schema_version: "1.0"
id: awkward.shape.names
version: 1.0.0
status: active
name: Awkward names
summary: Names that Rust cannot spell, or that it has a use for already.
model_description: Names that Rust cannot spell, or that it has a use for already.
capability_type: read_data
autonomy_tier: A1
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  properties:
    type: { type: string }
    self: { type: string }
    Self: { type: string }
    crate: { type: string }
    gen: { type: string }
    2fa: { type: boolean }
    $select: { type: string }
    select: { type: string }
    $ref: { type: string }
    "+1": { type: integer }
    "-1": { type: integer }
    "": { type: string }
    _: { type: string }
    userId: { type: string }
    user_id: { type: string }
    user-id: { type: string }
    größe: { type: number }
    名前: { type: string }
    "🙂": { type: string }
    a/b~c: { type: integer }
    'say "{x}" \': { type: string }
    json: { type: string }
    slots: { type: string }
    value: { type: string }
    title: { type: string }
    sign: { enum: ["+", "-", "", " ", "<=", ">=", "1", "1.0", self, Self, a-b, a_b, A B, é, None, ALL] }
    result: { $ref: "#/$defs/Result" }
    option: { $ref: "#/$defs/Option" }
    string: { $ref: "#/$defs/String" }
    input: { $ref: "#/$defs/Input" }
    capability: { $ref: "#/$defs/Capability" }
    first: { title: Twin, type: object, additionalProperties: false, properties: { a: { type: string } } }
    second: { title: Twin, type: object, additionalProperties: false, properties: { b: { type: integer } } }
  $defs:
    Result: { enum: [Ok, Err] }
    Option: { type: object, additionalProperties: false, properties: { Some: { type: string } } }
    String: { type: object, properties: { extra: { type: string } }, additionalProperties: { type: integer } }
    Input: { type: object, additionalProperties: false, properties: { vec: { type: array, items: { type: string } } } }
    Capability: { enum: [Box, Vec] }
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
