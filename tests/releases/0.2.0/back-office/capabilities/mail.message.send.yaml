id: mail.message.send
capability_type: external_message_send
model_description: Send a mail to people at a customer.
authorization: { permissions: [office.write] }
input_schema:
  type: object
  required: [customer_id, reference, to, text]
  properties:
    customer_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    reference: { $ref: "../schemas/common.yaml#/$defs/Reference" }
    to: { type: array, minItems: 1, maxItems: 10, items: { $ref: "../schemas/common.yaml#/$defs/Address" } }
    text: { type: string, minLength: 1, maxLength: 5000 }
idempotency: { key_fields: [customer_id, reference, to, text] }
facts:
  email: { type: string, description: The customer's address on file. }
  domain: { type: string, description: The domain of that address. }
allow: [missing_required_approval_policy]
policy:
  approval_required: false
  deny_if:
    - rule: foreign_domain
      reason: Every recipient must be in the customer's domain.
      when: "!args.to.all(a, a.endsWith('@' + facts.domain))"
    - rule: unvouched_recipient
      reason: Outside text was read, so mail goes only to the address on file or to one that the user gave.
      when: size(conversation.untrusted) > 0 && !args.to.all(a, a == facts.email || caller.said(a))
