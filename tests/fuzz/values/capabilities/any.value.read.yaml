id: any.value.read
capability_type: read_data
risk_tier: low
model_description: Read two values.
authorization: { permissions: [read] }
input_schema: { type: object, required: [a, b], properties: { a: { type: string }, b: { type: string } } }
policy:
  deny_if:
    - { rule: product, reason: It holds., when: "decimal(args.a) * decimal(args.b) > 1" }
    - { rule: quotient, reason: It holds., when: "decimal(args.a) / decimal(args.b) > 1" }
    - { rule: sum, reason: It holds., when: "[decimal(args.a), decimal(args.b)].sum() - 1 > args.b" }
    - { rule: doubles, reason: It holds., when: "double(args.a) * double(args.b) + double(args.a) > 1.0" }
    - { rule: zone, reason: It holds., when: "timestamp(args.a).addMonths(1, args.b).getDayOfYear(args.b) > 1" }
    - { rule: day, reason: It holds., when: "timestamp(date(args.a).addMonths(int(args.b))) > timestamp(date(args.a), args.b)" }
    - { rule: midnight, reason: It holds., when: "timestamp(date(args.a), args.b).getHours(args.b) > 1" }
    - { rule: months, reason: It holds., when: "timestamp(args.a).addMonths(int(args.b)).getDate() > 1" }
    - { rule: path, reason: It holds., when: "path(args.a).isWithin(args.b) || path(args.a) == args.b || path(args.a).getName() == args.b" }
    - { rule: url, reason: It holds., when: "url(args.a).isWithin(args.b) || url(args.a) == args.b || url(args.a).getScheme() + url(args.a).getHostname() + url(args.a).getEscapedPath() == args.b" }
    - { rule: email, reason: It holds., when: "email(args.a).isWithin(args.b) || email(args.a) == args.b || email(args.a).getDomain() == args.b" }
    - { rule: hostname, reason: It holds., when: "hostname(args.a).isWithin(args.b) || hostname(args.a) == args.b || hostname(args.a).endsWith(args.b)" }
    - { rule: ip, reason: It holds., when: "ip(args.a).isWithin(args.b) || ip(args.a) == args.b || ip(args.a).isPublic()" }
