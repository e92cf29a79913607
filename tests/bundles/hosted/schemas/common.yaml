$defs:
  Label: { type: string, maxLength: 8 }
  Note: { type: string, description: Free text. }
  Address: { type: string, format: ipv4 }
  Range: { type: object, format: range, properties: { start: { type: integer }, end: { type: integer } } }
