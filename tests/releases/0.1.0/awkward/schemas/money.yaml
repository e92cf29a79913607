$defs:
  Money:
    type: object
    additionalProperties: false
    required: [amount, currency]
    properties:
      amount: { type: number, multipleOf: 0.01 }
      currency: { $ref: "#currency" }
  Currency: { $anchor: currency, enum: [EUR, JPY] }
