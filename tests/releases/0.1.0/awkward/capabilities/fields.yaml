schema_version: "1.0"
id: awkward.shape.fields
version: 1.0.0
status: active
name: Awkward fields
summary: Fields that are optional, nullable, both, or filled in.
model_description: Fields that are optional, nullable, both, or filled in.
capability_type: read_data
autonomy_tier: A1
risk_tier: low
input_schema:
  type: object
  required: [cleared, version]
  additionalProperties: false
  properties:
    version: { const: v1 }
    cleared: { type: [string, "null"] }
    optional: { type: string }
    owner: { type: [string, "null"] }
    openapi: { type: integer, nullable: true }
    pydantic: { anyOf: [{ type: string }, { type: "null" }], default: null }
    limit: { type: integer, default: 20 }
    order: { enum: [newest, oldest], default: newest }
    retries: { type: [integer, "null"], default: 3 }
    page:
      type: object
      additionalProperties: false
      default: {}
      properties: { size: { type: integer, default: 50 } }
    anything: {}
    nothing: { type: "null" }
    never: false
    undeclared: { type: object, required: [token] }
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
