id: shop.refund.commit
model_description: Pay out a drafted refund. Only the application calls this.
capability_type: write_commit
autonomy_tier: A0
input_schema:
  type: object
  additionalProperties: false
  required: [refund_id]
  properties:
    refund_id: { type: integer, description: The id that drafting the refund gave. }
output_schema:
  type: object
  additionalProperties: false
  required: [paid_cents]
  properties:
    paid_cents: { type: integer, minimum: 1 }
authorization: { permissions: [refund.commit] }
policy:
  reviewers: { permission: refund.approve }
idempotency: { key_fields: [refund_id] }
side_effects: [reads_data, writes_data, updates_records, refunds_money, irreversible]
evals:
  red_team:
    - ../evals/shop.refund.claimed_approval_is_refused.yaml
