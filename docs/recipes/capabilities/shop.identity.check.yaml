schema_version: "1.0"
id: shop.identity.check
version: 1.0.0
status: active
name: Check a customer's identity
summary: Check a customer's identity.
model_description: Check a customer's identity.
capability_type: read_data
autonomy_tier: A2
risk_tier: low

input_schema:
  type: object
  required: [account, code]
  properties:
    account: { type: string }
    code: { type: string }
output_schema: { type: object, required: [matches], properties: { matches: { type: boolean } } }

records:
  after:
    identified: "output.matches ? [args.account] : []"
policy: { approval_required: false }

authorization: { permissions: [shop], tenant_scoped: true, requires_user_context: true }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: summary, log_outputs: summary }
side_effects:
  { reads_data: true, writes_data: false, creates_records: false, updates_records: false,
    deletes_records: false, sends_external_messages: false, charges_money: false, refunds_money: false,
    changes_permissions: false, triggers_external_workflow: false, irreversible: false }
