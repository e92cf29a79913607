schema_version: "1.0"
id: crm.mail.send
version: 1.0.0
status: active
name: Send a mail
summary: Send a mail.
model_description: Send a mail.
capability_type: read_data
autonomy_tier: A2
risk_tier: low
input_schema: { type: object, required: [customer_id, to], properties: { customer_id: { type: string, format: uuid }, to: { type: array, items: { type: string } } } }
output_schema: { type: object }
side_effects: { reads_data: true, writes_data: false, creates_records: false, updates_records: false, deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false, changes_permissions: false, triggers_external_workflow: false, irreversible: false }
authorization: { permissions: [crm], tenant_scoped: false, requires_user_context: false }
facts:
  contacts: { type: array, items: { type: string } }
policy:
  approval_required_if:
    - rule: stranger
      reason: Nobody vouches for a recipient.
      when: caller.role != 'lead' && !args.to.all(a, a in facts.contacts || caller.said(a))
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: none, log_outputs: none }
