scenarios:
  - name: a note is added only to a notebook that is known not to be archived
    context: { autonomyTier: A2, userId: u1, permissions: [notes.read, notes.write] }
    steps:
      - { call: notes.note.add, args: &note { notebook: home, text: Buy milk. }, facts: { notebook_is_archived: false }, expect: completed }
      - { call: notes.note.add, args: *note, facts: { notebook_is_archived: true }, expect: denied, rules: [notebook_is_archived] }
      - { call: notes.note.add, args: *note, expect: denied, rules: [notebook_is_archived] }
