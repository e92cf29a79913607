id: shop.address.change
model_description: Change an address.
capability_type: workflow_step
authorization: { permissions: [shop] }
idempotency: { key_fields: [account, address] }
input_schema:
  type: object
  required: [account, address]
  properties:
    account: { type: string }
    address: { type: string }
policy:
  approval_required: false
  deny_if:
    - rule: identify_first
      reason: Check the customer's identity first.
      when: "!(args.account in conversation.identified)"
