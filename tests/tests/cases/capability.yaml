schema_version: "1.0"
id: library.book.find
version: 1.0.0
status: active
name: Find a book
summary: Finds a book.
model_description: Finds a book.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema: { type: object, properties: { title: { type: string }, copies: { type: integer } } }
output_schema: { type: object }
side_effects: { reads_data: true, writes_data: false, creates_records: false, updates_records: false, deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false, changes_permissions: false, triggers_external_workflow: false, irreversible: false }
authorization: { permissions: [book.read], tenant_scoped: false, requires_user_context: false }
policy: { approval_required: false }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: none, log_outputs: none }
