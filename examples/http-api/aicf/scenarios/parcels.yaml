scenarios:
  - name: insurance has a budget, which starts afresh each month
    context: &clerk
      autonomyTier: A2
      userId: clerk
      tenantId: shop
      permissions: [courier.tools.book_parcel, courier.tools.cancel_parcel]
    steps:
      - { call: courier.tools.book_parcel, args: { body: { town: Oslo, insured_cents: 60000 } }, expect: completed }
      - { call: courier.tools.book_parcel, args: &more { body: { town: Bergen, insured_cents: 60000 } }, expect: denied, rules: [monthly_budget] }
      - { wait: 31d, call: courier.tools.book_parcel, args: *more, expect: completed }

  - name: the clerk confirms a cancellation
    context: *clerk
    steps:
      - { call: courier.tools.cancel_parcel, args: { id: P1 }, expect: pending }
      - { approve: 1, reviewer: *clerk, expect: completed }
