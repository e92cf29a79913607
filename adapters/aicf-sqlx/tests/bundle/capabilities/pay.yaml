schema_version: "1.0"
id: till.cash.pay
version: 1.0.0
status: active
name: Pay
summary: Pays from the till.
model_description: Pay from the till.
capability_type: workflow_step
autonomy_tier: A2
risk_tier: medium
input_schema: { type: object, required: [cents], properties: { cents: { type: integer, minimum: 1 }, review: { type: boolean, default: false } } }
output_schema: { type: object }
side_effects: { reads_data: false, writes_data: true, creates_records: false, updates_records: false, deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false, changes_permissions: false, triggers_external_workflow: false, irreversible: false }
authorization: { permissions: [pay], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: true }
observability: { log_inputs: none, log_outputs: none }
records:
  before:
    paid: args.cents
  after:
    settled: args.cents
policy:
  deny_if:
    - { rule: three, reason: Three in a conversation., when: size(conversation.paid) >= 3 }
    - { rule: hourly, reason: A thousand in an hour., when: "size(user.paid.within('1h')) >= 1000" }
    - { rule: budget, reason: The day's budget is spent., when: "tenant.paid.within('24h').sum() + args.cents > 1000" }
    - { rule: closed, reason: 18 closes the till., when: 18 in conversation.settled }
  approval_required_if:
    - { rule: asked, reason: A review was asked for., when: args.review }

allow: [racy_record]
