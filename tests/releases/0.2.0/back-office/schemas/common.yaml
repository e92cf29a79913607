$defs:
  Id: { type: string, format: uuid }
  Amount: { type: string, format: decimal, pattern: '^[0-9]{1,9}(\.[0-9]{1,2})?$', description: "Such as 19.99." }
  Reference: { type: string, minLength: 1, maxLength: 40, description: "A name of your own for this action. To try it again, give the same one." }
  Currency: { enum: [EUR, JPY] }
  Address: { type: string, format: email, pattern: "^[a-z0-9._+-]+@[a-z0-9.-]+$", description: In lower case. }
  Customer:
    type: object
    required: [id, name, email]
    properties: { id: { $ref: "#/$defs/Id" }, name: { type: string }, email: { type: string } }
  Line:
    type: object
    required: [item, quantity, price]
    properties:
      item: { type: string, minLength: 1, maxLength: 30 }
      quantity: { type: integer, minimum: 1, maximum: 100000 }
      price: { $ref: "#/$defs/Amount" }
  Order:
    type: object
    required: [id, placed_on, currency, lines, is_cancelled]
    properties:
      id: { $ref: "#/$defs/Id" }
      placed_on: { type: string, format: date }
      currency: { $ref: "#/$defs/Currency" }
      lines: { type: array, items: { $ref: "#/$defs/Line" } }
      is_cancelled: { type: boolean }
  Refund:
    type: object
    required: [id, order_id, amount]
    properties: { id: { $ref: "#/$defs/Id" }, order_id: { $ref: "#/$defs/Id" }, amount: { $ref: "#/$defs/Amount" } }
  OfCustomer:
    type: object
    required: [customer_id]
    properties: { customer_id: { $ref: "#/$defs/Id" } }
  OfOrder:
    type: object
    required: [customer_id, order_id]
    properties: { customer_id: { $ref: "#/$defs/Id" }, order_id: { $ref: "#/$defs/Id" } }
