# What the `conditions` target's expressions can read: a value of each kind of type.
id: shop.order.place
capability_type: compute
model_description: Place an order.
authorization: { permissions: [shop] }
input_schema: &order
  type: object
  required: [customer_id, currency, total, lines, id]
  properties:
    id: { type: string, format: uuid }
    ids: { type: array, items: { type: string, format: uuid } }
    customer_id: { type: string }
    currency: { enum: [EUR, JPY] }
    total: { type: number }
    discount: { type: [number, "null"] }
    lines: { type: array, items: { type: object, required: [quantity], properties: { quantity: { type: integer } } } }
    labels: { type: object, additionalProperties: { type: string } }
    payee:
      oneOf:
        - { type: object, required: [kind], properties: { kind: { const: bank }, iban: { type: string } } }
        - { type: object, required: [kind], properties: { kind: { const: card }, digits: { type: integer } } }
    any: {}
output_schema: *order
facts:
  credit: { type: number }
  customer: { type: object, properties: { tenant_id: { type: string, format: uuid } } }
policy:
  deny_if:
    - { rule: all, reason: It reads each fact., when: facts.credit < 0 && has(facts.customer.tenant_id) && caller.role == 'agent' }

constants:
  limits: { EUR: "5.00", JPY: "500" }
  sites: [example.com, "it's"]
