scenarios:
  - name: searching takes the permission, and a limit within bounds
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [notes.read] }
    steps:
      - { call: notes.note.search, args: { phrase: milk }, expect: completed }
      - { call: notes.note.search, args: { phrase: milk, limit: 21 }, expect: refused }
      - { call: notes.note.search, args: { phrase: milk }, context: { permissions: [] }, expect: refused }
