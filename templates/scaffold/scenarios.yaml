# yaml-language-server: $schema=../.schemas/scenarios.json
# A scenario is some calls and what should come of them. `aicf test` runs it with no model and no handler.
scenarios:
  - name: reading a note takes the permission
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [notes.note.get] }
    steps:
      - { call: notes.note.get, args: { id: n-42 }, expect: completed }
      # Without it, the tool is not on offer.
      - { call: notes.note.get, args: { id: n-42 }, context: { permissions: [] }, expect: not_offered }
