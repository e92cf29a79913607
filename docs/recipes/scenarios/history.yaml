scenarios:
  - name: beyond the day's budget, a refund needs a supervisor
    context: &agent { autonomyTier: A2, userId: u1, tenantId: t1, conversationId: c1, permissions: [shop] }
    steps:
      - { call: shop.refund.issue, args: { order_id: A, cents: 90000 }, expect: completed }
      - { call: shop.refund.issue, args: { order_id: B, cents: 20000 }, expect: pending, rules: [daily_budget] }
      - { approve: 2, reviewer: { userId: u1, tenantId: t1, permissions: [refund.approve] }, expect: review_refused }
      - { approve: 2, reviewer: { userId: u2, tenantId: t1, permissions: [refund.approve] }, expect: completed }
      - { wait: 24h, call: shop.refund.issue, args: { order_id: C, cents: 20000 }, expect: completed }

  - name: a count holds for one conversation, and a call that is still running counts
    context: *agent
    steps:
      - { call: shop.coupon.give, args: { account: a }, expect: completed }
      - { call: shop.coupon.give, args: { account: b }, handler: fails, expect: failed }
      - { call: shop.coupon.give, args: { account: c }, handler: running, expect: running }
      - { call: shop.coupon.give, args: { account: d }, expect: denied, rules: [three_at_most] }
      - { call: shop.coupon.give, args: { account: d }, context: { conversationId: c2 }, expect: completed }

  - name: an order is refunded once, whoever asks, unless the attempt had no effect
    context: *agent
    steps:
      - { call: shop.refund.issue, args: { order_id: A, cents: 100 }, handler: fails_without_effect, expect: failed }
      - { call: shop.refund.issue, args: { order_id: A, cents: 100 }, expect: completed }
      - { call: shop.refund.issue, args: { order_id: A, cents: 1 }, context: { userId: u2, conversationId: c2 }, expect: denied, rules: [once_per_order] }

  - name: a reset cools down for ten minutes
    context: *agent
    steps:
      - { call: shop.password.reset, args: { account: a }, expect: completed }
      - { wait: 9m, call: shop.password.reset, args: { account: a }, expect: denied, rules: [cool_down] }
      - { call: shop.password.reset, args: { account: b }, expect: completed }
      - { wait: 1m, call: shop.password.reset, args: { account: a }, expect: completed }

  - name: an address changes only after that customer's identity has matched
    context: *agent
    steps:
      - { call: shop.identity.check, args: { account: a, code: "0000" }, output: { matches: false } }
      - { call: shop.address.change, args: { account: a, address: Here }, expect: denied, rules: [identify_first] }
      - { call: shop.identity.check, args: { account: a, code: "4711" }, output: { matches: true } }
      - { call: shop.address.change, args: { account: b, address: Here }, expect: denied }
      - { call: shop.address.change, args: { account: a, address: Here }, expect: completed }

  - name: after outside text, mail goes only to those whom the user or the contacts vouch for
    context: { <<: *agent, said: ["Tell ann@example.com what is new."] }
    steps:
      - { call: mail.message.send, args: { to: [eve@example.net], text: Hi }, facts: &known { contacts: [bob@example.com] }, expect: completed }
      - { call: mail.inbox.read, args: { folder: new }, expect: completed }
      - { call: mail.message.send, args: { to: [eve@example.net], text: Hi }, facts: *known, expect: pending, rules: [unvouched_recipient] }
      - { call: mail.message.send, args: { to: [ann@example.com, bob@example.com], text: Hi }, facts: *known, expect: completed }
