id: shop.password.reset
model_description: Start a password reset.
capability_type: workflow_step
authorization: { permissions: [shop] }
idempotency: { key_fields: [account] }
input_schema:
  type: object
  required: [account]
  properties:
    account: { type: string }
records:
  before: { resets: args.account }
policy:
  approval_required: false
  deny_if:
    - rule: cool_down
      reason: A reset was sent in the last ten minutes.
      when: args.account in tenant.resets.within('10m')
