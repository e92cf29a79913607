$defs:
  Parcel:
    type: [object, "null"]
    properties:
      id:
        type: [string, "null"]
      town:
        type: [string, "null"]
      insured_cents:
        type: [integer, "null"]
    additionalProperties: true
