schema_version: "1.0"
id: demo.greeting.get
version: 1.0.0
status: active
name: Greet someone
summary: Words a greeting.
model_description: Words a greeting for a person.
capability_type: compute
autonomy_tier: A1
risk_tier: none
input_schema:
  type: object
  required: [name]
  properties:
    name: { type: string, minLength: 1 }
output_schema: { type: string }
side_effects:
  reads_data: false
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
authorization: { permissions: [greeting.read], tenant_scoped: false, requires_user_context: false }
policy: { approval_required: false }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: none, log_outputs: none }
