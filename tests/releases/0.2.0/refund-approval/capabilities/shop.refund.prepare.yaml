id: shop.refund.prepare
model_description: Draft a refund for an order. The shop pays it out later.
capability_type: write_prepare_only
input_schema:
  type: object
  additionalProperties: false
  required: [order_id, amount_cents]
  properties:
    order_id: { type: string, minLength: 1, description: "The order's id, such as A-100." }
    amount_cents: { type: integer, minimum: 1, description: "How much to refund, in cents." }
output_schema:
  type: object
  additionalProperties: false
  required: [refund_id]
  properties:
    refund_id: { type: integer }
authorization: { permissions: [refund.prepare] }
facts:
  balance_cents: { type: integer, description: What is left of the order's payment. }
policy:
  deny_if:
    - rule: exceeds_balance
      reason: The refund is more than what is left of the order's payment.
      when: args.amount_cents > facts.balance_cents
  approval_required_if:
    - rule: large_refund
      reason: A refund above $50 needs two supervisors.
      when: args.amount_cents > 5000
      reviewers: { count: 2, permission: refund.approve, amend: [amount_cents] }
lifecycle: { commit_capability_id: shop.refund.commit }
side_effects: [reads_data, writes_data, creates_records]
evals:
  golden:
    - ../evals/shop.refund.over_the_limit_waits.yaml
    - ../evals/shop.refund.at_the_limit_is_prepared.yaml
