scenarios:
  - name: each rule on an order holds or denies its own case
    context: { autonomyTier: A2, userId: u1, tenantId: t1, permissions: [shop], attributes: { role: agent } }
    steps:
      - call: shop.order.place
        args: &order { customer_id: c1, currency: JPY, total: 5000, lines: [{ quantity: 100 }] }
        facts: &facts { credit: 9000, own_customers.customer: { tenant_id: t1 } }
        expect: completed
      - { call: shop.order.place, args: { <<: *order, currency: EUR }, facts: *facts, expect: pending, rules: [large] }
      - { call: shop.order.place, args: { <<: *order, lines: [{ quantity: 1 }, { quantity: 101 }] }, facts: *facts, expect: pending, rules: [many_of_one] }
      - { call: shop.order.place, args: { <<: *order, discount: 0.2 }, facts: *facts, expect: pending, rules: [discount] }
      - { call: shop.order.place, args: { <<: *order, discount: 0.2 }, facts: *facts, context: { attributes: { role: lead } }, expect: completed }
      - { call: shop.order.place, args: { <<: *order, total: 9001 }, facts: *facts, expect: denied, rules: [over_credit] }
      - { call: shop.order.place, args: *order, facts: *facts, context: { tenantId: t2 }, expect: denied, rules: [own_customers.foreign] }
      - { call: shop.order.place, args: *order, facts: { credit: 9000 }, expect: denied, undecided: [own_customers.foreign] }
