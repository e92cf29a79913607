$defs:
  Label: { type: string, maxLength: 8 }
  Note: { type: string, description: Free text. }
  Address: { type: string, format: ipv4 }
