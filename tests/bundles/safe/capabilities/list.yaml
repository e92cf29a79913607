id: safe.contents.list
capability_type: read_data
model_description: List what the safe holds, once.
authorization: { permissions: [safe] }
input_schema:
  type: object
  properties:
    shelf: { oneOf: [{ type: integer }, { type: number }] }
    filter: {}
records: { after: { listed: true } }
policy:
  deny_if:
    - { rule: once, reason: It has been listed., when: size(conversation.listed) > 0 }

allow: [racy_record]
