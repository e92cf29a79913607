id: bench.call.order
capability_type: read_data
model_description: Price an order.
input_schema:
  type: object
  required: [order_id, currency, lines]
  properties:
    order_id: { type: string, pattern: "^ORD-[0-9]{4,10}$" }
    currency: { enum: [EUR, USD, JPY] }
    note: { type: string, maxLength: 200 }
    lines:
      type: array
      minItems: 1
      maxItems: 200
      items:
        type: object
        required: [sku, quantity, cents]
        properties:
          sku: { type: string, pattern: "^[A-Z]{3}-[0-9]{3,6}$" }
          quantity: { type: integer, minimum: 1, maximum: 1000 }
          cents: { type: integer, minimum: 0, maximum: 10000000 }
output_schema:
  type: object
  required: [order_id, total_cents]
  properties: { order_id: { type: string }, total_cents: { type: integer } }
