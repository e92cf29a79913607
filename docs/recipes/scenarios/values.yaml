scenarios:
  - name: a monthly budget adds up to the cent, and starts again on the first
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [shop], attributes: { role: agent } }
    now: "2030-01-31T23:00:00Z"
    steps:
      - { call: shop.credit.give, args: { ticket: 1, amount: "14.21" }, expect: completed }
      - { call: shop.credit.give, args: { ticket: 2, amount: "49.84" }, expect: completed }
      - { call: shop.credit.give, args: { ticket: 3, amount: "35.95" }, expect: completed }
      - { call: shop.credit.give, args: { ticket: 4, amount: "0.01" }, expect: denied, rules: [monthly_budget] }
      - { call: shop.credit.give, args: { ticket: 5, amount: "-5" }, expect: refused }
      - { wait: 1h, call: shop.credit.give, args: { ticket: 6, amount: "100" }, expect: completed }

  - name: business hours follow summer time
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [shop] }
    now: "2030-03-20T12:00:00Z"
    steps:
      - { call: shop.callback.book, args: { at: "2030-03-29T07:30:00Z" }, expect: denied, rules: [closed] }
      - { call: shop.callback.book, args: { at: "2030-04-01T07:30:00Z" }, expect: completed }
      - { call: shop.callback.book, args: { at: "2030-03-30T12:00:00+01:00" }, expect: denied, rules: [closed] }
      - { call: shop.callback.book, args: { at: "2030-04-22T12:00:00+02:00" }, expect: denied, rules: [out_of_reach] }

  - name: a path stays in the tenant's folder
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [files] }
    steps:
      - { call: files.file.read, args: { file: /srv/tenants/t1//./notes.txt }, output: text, expect: completed }
      - { call: files.file.read, args: { file: /srv/tenants/t10/notes.txt }, expect: denied, rules: [outside] }
      - { call: files.file.read, args: { file: /srv/tenants/t1/../t2/notes.txt }, expect: denied, undecided: [outside] }

  - name: a page is on a listed site and at a public address
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [web] }
    steps:
      - { call: web.page.read, args: { url: "https://Example.com:443/help/returns" }, facts: &public { addresses: [192.0.1.1] }, output: text, expect: completed }
      - { call: web.page.read, args: { url: "https://example.com/helpdesk" }, facts: *public, expect: denied, rules: [unlisted] }
      - { call: web.page.read, args: { url: "https://example.com@other.example/help" }, facts: *public, expect: denied, undecided: [unlisted] }
      - { call: web.page.read, args: { url: "https://a.partners.example/" }, facts: { addresses: ["::ffff:10.0.0.1"] }, expect: denied, rules: [internal] }

  - name: mail inside the company goes at once
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [mail] }
    steps:
      - { call: mail.report.share, args: { to: [Sales@Corp.example, desk@eu.corp.example] }, expect: completed }
      - { call: mail.report.share, args: { to: [sales@corp.example, desk@notcorp.example] }, expect: pending, rules: [outside] }

  - name: a command has only listed words
    context: { autonomyTier: A1, userId: u1, tenantId: t1, permissions: [code] }
    steps:
      - { call: code.git.run, args: { argv: [log, --oneline, src/main.rs] }, expect: completed }
      - { call: code.git.run, args: { argv: [log, --output=src/main.rs] }, expect: denied, rules: [unlisted] }
      - { call: code.git.run, args: { argv: [push] }, expect: denied, rules: [unlisted] }
