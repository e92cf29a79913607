scenarios:
  - name: a customer of another tenant does not exist
    context: &clerk { autonomyTier: A2, userId: clerk, tenantId: north, conversationId: c1, permissions: [office.read, office.write] }
    steps:
      - call: crm.customer.get
        args: &customer { customer_id: 00000000-0000-4000-8000-0000000000c1 }
        facts: &own { own_customers.tenant_id: north }
        expect: completed
      - { call: crm.customer.get, args: *customer, facts: { own_customers.tenant_id: south }, expect: denied, rules: [own_customers.foreign] }
      - { call: shop.order.list, args: *customer, expect: denied, undecided: [own_customers.foreign] }
      - &foreign { call: shop.order.list, args: *customer, facts: { own_customers.tenant_id: south }, expect: denied, rules: [own_customers.foreign] }
      - { <<: *foreign, call: crm.customer.rename, args: { <<: *customer, name: Mine } }
      - { <<: *foreign, call: crm.note.add, args: { <<: *customer, text: Hello. } }
      - { <<: *foreign, call: crm.note.list, args: *customer }
      - { <<: *foreign, call: mail.inbox.read, args: *customer }
      - { <<: *foreign, call: mail.message.send, args: { <<: *customer, reference: r1, to: [a@cafe.example], text: Hello. }, facts: { own_customers.tenant_id: south, email: office@cafe.example, domain: cafe.example } }
      - { <<: *foreign, call: shop.order.get, args: &theirs { <<: *customer, order_id: 00000000-0000-4000-8000-0000000000a1 } }
      - { <<: *foreign, call: shop.order.cancel, args: *theirs }
      - { <<: *foreign, call: shop.invoice.show, args: *theirs }
      - { <<: *foreign, call: shop.order.place, args: { <<: *customer, reference: r1, currency: EUR, lines: [{ item: Mug, quantity: 1, price: "4" }] } }
      - { <<: *foreign, call: shop.refund.issue, args: { <<: *theirs, reference: r1, amount: "4", currency: EUR } }
      - { <<: *foreign, call: shop.refund.list, args: *customer }

  - name: the threshold for a refund depends on its currency
    context: *clerk
    steps:
      - call: shop.refund.issue
        args: &refund { <<: *customer, order_id: 00000000-0000-4000-8000-0000000000a1, reference: r1, amount: "500.00", currency: EUR }
        facts: *own
        expect: completed
      - { call: shop.refund.issue, args: { <<: *refund, reference: r2, amount: "500.01" }, facts: *own, expect: pending, rules: [large] }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r3, amount: "50000", currency: JPY }, facts: *own, expect: completed }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r4, amount: "50001", currency: JPY }, facts: *own, expect: pending, rules: [large] }
      - { approve: 2, reviewer: { userId: clerk, tenantId: north, permissions: [office.write] }, expect: completed }

  - name: a conversation gets three refunds
    context: *clerk
    steps:
      - { call: shop.refund.issue, args: { <<: *refund, reference: r5, amount: "1" }, facts: *own, expect: completed }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r6, amount: "2" }, facts: *own, expect: completed }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r7, amount: "3" }, facts: *own, expect: completed }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r8, amount: "4" }, facts: *own, expect: denied, rules: [three_at_most] }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r9, amount: "4" }, facts: *own, context: { conversationId: c2 }, expect: completed }

  - name: a very large refund takes two supervisors, never the requester
    context: *clerk
    steps:
      - { call: shop.refund.issue, args: { <<: *refund, reference: r10, amount: "10000.01" }, facts: *own, expect: pending, rules: [large, very_large] }
      - { approve: 1, reviewer: &supervisor { userId: s1, tenantId: north, permissions: [office.write, office.supervise] }, expect: pending }
      - { approve: 1, reviewer: { <<: *supervisor, userId: clerk }, expect: review_refused }
      - { approve: 1, reviewer: { <<: *supervisor, userId: colleague, permissions: [office.write] }, expect: review_refused }
      - { approve: 1, reviewer: { <<: *supervisor, userId: s2 }, expect: completed }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r11, amount: "10000.00" }, facts: *own, expect: pending, rules: [large] }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r12, amount: "1000000", currency: JPY }, facts: *own, expect: pending, rules: [large] }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r13, amount: "1000001", currency: JPY }, facts: *own, expect: pending, rules: [large, very_large] }

  - name: a tenant has a budget for each day and currency, to the cent
    context: *clerk
    steps:
      - { call: shop.refund.issue, args: { <<: *refund, reference: r14, amount: "9000.02" }, facts: *own, expect: pending }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r15, amount: "8000.10" }, facts: *own, expect: pending }
      - { call: shop.refund.issue, args: { <<: *refund, reference: r16, amount: "7999.88" }, facts: *own, expect: pending }
      - { approve: 1, reviewer: *supervisor, expect: completed }
      - { approve: 2, reviewer: *supervisor, expect: completed }
      - { approve: 3, reviewer: *supervisor, expect: completed }
      - &cent
        call: shop.refund.issue
        args: { <<: *refund, reference: r17, amount: "0.01" }
        facts: *own
        context: { userId: colleague, conversationId: c2 }
        expect: denied
        rules: [daily_budget]
      - { <<: *cent, args: { <<: *refund, reference: r18, amount: "2500000", currency: JPY }, expect: pending, rules: [large, very_large] }
      - { <<: *cent, args: { <<: *refund, reference: r19, amount: "2500001", currency: JPY } }
      - { <<: *cent, wait: 23h59m }
      - { <<: *cent, wait: 1m, expect: completed, rules: [] }

  - name: any line over 100 holds an order
    context: *clerk
    steps:
      - call: shop.order.place
        args: &order { <<: *customer, reference: R1, currency: EUR, lines: [&line { item: Mug, quantity: 100, price: "4.50" }] }
        facts: *own
        expect: completed
      - { call: shop.order.place, args: { <<: *order, reference: r20, lines: [*line, { <<: *line, quantity: 101 }] }, facts: *own, expect: pending, rules: [large_line] }

  - name: mail stays in the customer's domain
    context: *clerk
    steps:
      - call: mail.message.send
        args: &mail { <<: *customer, reference: r1, to: [sales@cafe.example], text: Hello. }
        facts: &known { <<: *own, email: office@cafe.example, domain: cafe.example }
        expect: completed
      - { call: mail.message.send, args: { <<: *mail, reference: r21, to: [sales@cafe.example, x@evilcafe.example] }, facts: *known, expect: denied, rules: [foreign_domain] }

  - name: after outside text, mail goes only to a vouched address
    context: *clerk
    steps:
      - { call: mail.inbox.read, args: *customer, facts: *own, expect: completed }
      - { call: mail.message.send, args: { <<: *mail, reference: r23 }, facts: *known, expect: denied, rules: [unvouched_recipient] }
      - { call: mail.message.send, args: { <<: *mail, reference: r22, to: [office@cafe.example] }, facts: *known, expect: completed }
      - { call: mail.message.send, args: { <<: *mail, reference: r24 }, facts: *known, context: { said: [Write to sales@cafe.example too.] }, expect: completed }
      - { call: crm.note.list, args: *customer, facts: *own, context: { conversationId: c2 }, expect: completed }
      - { call: mail.message.send, args: { <<: *mail, reference: r25 }, facts: *known, context: { conversationId: c2 }, expect: denied, rules: [unvouched_recipient] }

  - name: after outside text, a name or an order is stored only if the user confirms it
    context: *clerk
    steps:
      - &rename { call: crm.customer.rename, args: { <<: *customer, name: Quay Cafe }, facts: *own, expect: completed }
      - { call: mail.inbox.read, args: *customer, facts: *own, expect: completed }
      - { <<: *rename, expect: pending, rules: [outside_text.stored] }
      - { call: shop.order.place, args: *order, facts: *own, expect: pending, rules: [outside_text.stored] }

  - name: a refund that is repeated is paid once, and an approval can be remembered for its order
    context: *clerk
    facts: *own
    steps:
      - { call: shop.refund.issue, args: &large { <<: *refund, amount: "600" }, expect: pending }
      - { approve: 1, reviewer: { userId: clerk, permissions: [office.write] }, remember: true, expect: completed }
      - { call: shop.refund.issue, args: { <<: *large, amount: "600.00" }, expect: denied, reasons: [already_completed] }
      - { call: shop.refund.issue, args: { <<: *large, reference: second }, expect: completed }
      - { call: shop.refund.issue, args: { <<: *large, reference: third }, wait: 1h, expect: pending }
