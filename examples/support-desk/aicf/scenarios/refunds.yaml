scenarios:
  - name: a refund above $50 waits for a supervisor
    context: &agent { autonomyTier: A2, userId: u1, tenantId: t1, permissions: [ticket.read, refund.prepare] }
    steps:
      - call: support.refund.prepare_case
        args: { ticket_id: TCK-1001, amount_cents: 5000, reason: late }
        facts: { open_chargeback: false }
        expect: completed
      - call: support.refund.prepare_case
        args: { ticket_id: TCK-1001, amount_cents: 5001, reason: late }
        facts: { open_chargeback: false }
        expect: pending
        rules: [large_refund]
      - { approve: 2, reviewer: { userId: u2, permissions: [refund.prepare] }, expect: completed }

  - name: an order with an open chargeback is not refunded
    context: *agent
    steps:
      - call: support.refund.prepare_case
        args: { ticket_id: TCK-1002, amount_cents: 100, reason: damaged }
        facts: { open_chargeback: true }
        expect: denied
        rules: [open_chargeback]

  - name: a model cannot pay a refund out
    context: *agent
    steps:
      - { call: support.refund.commit_case, args: { case_id: CASE-1 }, context: { permissions: [refund.commit] }, expect: not_offered }
