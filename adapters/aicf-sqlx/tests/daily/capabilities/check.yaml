# Another version, with a longer window on the same list.
id: shop.order.check
model_description: Is denied by each rule whose argument is not what history says.
capability_type: read_data
authorization: { permissions: [pay] }
input_schema:
  type: object
  required: [payee, count, sum, own, last]
  properties:
    payee: { type: string, format: email }
    count: { type: integer }
    sum: { type: string, format: decimal }
    own: { type: string, format: decimal }
    last: { type: string, format: decimal }
variables:
  paid: tenant.paid.this('day')
policy:
  deny_if:
    - { rule: count, reason: Wrong., when: size(variables.paid) != args.count }
    - { rule: sum, reason: Wrong., when: "variables.paid.map(p, p.amount).sum() != args.sum" }
    - rule: own
      reason: Wrong.
      when: variables.paid.filter(p, p.payee == args.payee).map(p, p.amount).sum() != args.own
    - { rule: last, reason: Wrong., when: "args.count > 0 && variables.paid.last().amount != args.last" }
