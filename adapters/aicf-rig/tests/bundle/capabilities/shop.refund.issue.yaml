id: shop.refund.issue
tool_name: refund
capability_type: write_prepare_only
model_description: Refund an order.
authorization: { permissions: [refund] }
input_schema: { type: object, required: [cents], properties: { cents: { type: integer }, note: { type: string } } }
output_schema:
  type: object
  required: [receipt]
  properties: { receipt: { type: string, contentEncoding: base64, contentMediaType: image/png } }
records: { before: { refunds: true } }
policy:
  deny_if: [{ rule: three, when: size(conversation.refunds) >= 3, reason: Three at most. }]
  approval_required_if: [{ rule: large, when: args.cents > 5000, reason: It is large., reviewers: { requester: true } }]
