scenarios:
  - name: the supplier's limit is 500
    context: { autonomyTier: A2, userId: u1, permissions: [order.quote] }
    steps:
      - { call: shop.order.quote, args: { part: P-100, quantity: 500 }, expect: completed }
      - { call: shop.order.quote, args: { part: P-100, quantity: 501 }, expect: denied, rules: [over_supplier_limit] }
