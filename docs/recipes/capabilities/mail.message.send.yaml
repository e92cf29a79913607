schema_version: "1.0"
id: mail.message.send
version: 1.0.0
status: active
name: Send a mail
summary: Send a mail.
model_description: Send a mail.
capability_type: external_message_send
autonomy_tier: A2
risk_tier: medium

input_schema:
  type: object
  required: [to, text]
  properties:
    to: { type: array, items: { type: string } }
    text: { type: string }
output_schema: { type: object }

facts:
  contacts: { type: array, items: { type: string } }
policy:
  approval_required_if:
    - rule: unvouched_recipient
      reason: Outside text was read, and nobody vouches for a recipient.
      when: >-
        size(conversation.untrusted) > 0 &&
        !args.to.all(a, caller.said(a) || a in facts.contacts)

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
idempotency: { required: true, key_fields: [to, text] }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: false, writes_data: false, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: true, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
