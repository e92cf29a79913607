schema_version: "1.0"
id: crm.note.add
version: 1.0.0
status: active
name: Add a note
summary: Add a note.
model_description: Add a note.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema: { type: object, required: [customer_id], properties: { customer_id: { type: string, format: uuid }, due: { type: string, format: date-time } } }
output_schema: { type: object }
side_effects: { reads_data: true, writes_data: false, creates_records: false, updates_records: false, deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false, changes_permissions: false, triggers_external_workflow: false, irreversible: false }
authorization: { permissions: [crm], tenant_scoped: false, requires_user_context: false }
policy:
  deny_if:
    - { rule: past, reason: That time has passed., when: has(args.due) && timestamp(args.due) < now }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: none, log_outputs: none }
