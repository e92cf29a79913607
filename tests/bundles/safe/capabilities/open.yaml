id: safe.door.open
capability_type: write_prepare_only
model_description: Open the safe.
authorization: { permissions: [safe] }
input_schema: { type: object, required: [pin], properties: { pin: { type: string }, badge: { type: string, contentEncoding: base64, contentMediaType: image/png } } }
idempotency: { key_fields: [pin] }
observability: { log_inputs: none }
facts:
  gold: { type: integer }
policy:
  approval_required_if:
    - { rule: always, reason: Opening needs a yes., when: facts.gold >= 0, reviewers: { requester: true, amend: [pin, badge] } }
    - { rule: alarm, reason: The alarm is on., reviewers: { permission: guard, amend: [pin] } }
