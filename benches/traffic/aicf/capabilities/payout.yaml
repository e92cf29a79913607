id: bench.call.payout
capability_type: read_data
model_description: Check a payout.
input_schema:
  type: object
  required: [iban, cents, invoices]
  properties:
    iban: { type: string, pattern: "^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$" }
    cents: { type: integer, minimum: 1, maximum: 100000000 }
    invoices: { type: array, minItems: 1, maxItems: 200, items: { type: integer, minimum: 1 } }
