id: mail.message.send
model_description: Send a mail.
capability_type: external_message_send
risk_tier: medium
authorization: { permissions: [shop] }
idempotency: { key_fields: [to, text] }
input_schema:
  type: object
  required: [to, text]
  properties:
    to: { type: array, items: { type: string } }
    text: { type: string }
facts:
  contacts: { type: array, items: { type: string } }
policy:
  approval_required: false
  approval_required_if:
    - rule: unvouched_recipient
      reason: Outside text was read, and nobody vouches for a recipient.
      when: >-
        size(conversation.untrusted) > 0 &&
        !args.to.all(a, caller.said(a) || a in facts.contacts)
      reviewers: { requester: only }
