scenarios:
  - name: a large refund takes two supervisors, and the clerk is not one
    context: &clerk { autonomyTier: A2, userId: clerk, tenantId: shop, permissions: [refund.prepare] }
    steps:
      - call: shop.refund.prepare
        args: { order_id: A-100, amount_cents: 8000 }
        facts: { balance_cents: 20000 }
        expect: pending
        rules: [large_refund]
      - { approve: 1, reviewer: { userId: clerk, tenantId: shop, permissions: [refund.approve] }, expect: review_refused }
      - { approve: 1, reviewer: &lead { userId: lead, tenantId: shop, permissions: [refund.approve] }, expect: pending }
      - { approve: 1, reviewer: *lead, expect: review_refused }
      - { approve: 1, reviewer: &manager { userId: manager, tenantId: shop, permissions: [refund.approve] }, expect: completed }

  - name: a supervisor may lower the amount, but not move the refund to another order
    context: *clerk
    steps:
      - { call: shop.refund.prepare, args: { order_id: A-100, amount_cents: 9000 }, facts: { balance_cents: 20000 }, expect: pending }
      - { approve: 1, reviewer: *lead, args: { order_id: A-200, amount_cents: 9000 }, expect: review_refused }
      - { approve: 1, reviewer: *lead, args: { order_id: A-100, amount_cents: 6000 }, expect: pending }
      - { approve: 1, reviewer: *manager, expect: completed }

  - name: no more is refunded than is left, and nothing of an unknown order
    context: *clerk
    steps:
      - { call: shop.refund.prepare, args: { order_id: A-100, amount_cents: 501 }, facts: { balance_cents: 500 }, expect: denied, rules: [exceeds_balance] }
      - { call: shop.refund.prepare, args: { order_id: A-404, amount_cents: 1 }, expect: denied, undecided: [exceeds_balance] }

  - name: only the application pays out, and only after a review
    context: { autonomyTier: A0, userId: clerk, tenantId: shop, permissions: [refund.commit] }
    steps:
      - { call: shop.refund.commit, args: { refund_id: 1 }, context: { autonomyTier: A2 }, expect: not_offered }
      - { call: shop.refund.commit, as: application, args: { refund_id: 1 }, expect: pending }
      - { approve: 2, reviewer: *lead, expect: completed }
