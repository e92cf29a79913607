id: shop.coupon.give
model_description: Give a coupon.
capability_type: workflow_step
authorization: { permissions: [shop] }
idempotency: { key_fields: [account] }
input_schema:
  type: object
  required: [account]
  properties:
    account: { type: string }
records:
  before: { coupons: true }
policy:
  approval_required: false
  deny_if:
    - rule: three_at_most
      reason: A conversation gets at most three coupons.
      when: size(conversation.coupons) >= 3
