id: mail.report.share
capability_type: workflow_step
risk_tier: medium
model_description: Mail the weekly report.
authorization: { permissions: [mail] }
idempotency: { key_fields: [to] }
input_schema:
  type: object
  required: [to]
  properties:
    to: { type: array, items: { type: string, format: email } }
policy:
  approval_required: false
  approval_required_if:
    - rule: outside
      reason: Mail that leaves the company needs a second look.
      when: "!args.to.all(address, address.isWithin(['corp.example', '*.corp.example']))"
      reviewers: { permission: mail.approve }
