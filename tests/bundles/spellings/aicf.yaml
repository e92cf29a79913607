providers: [mcp]
types:
  formats: { decimal: rust_decimal::Decimal, date-time: jiff::Timestamp, uuid: uuid::Uuid }
