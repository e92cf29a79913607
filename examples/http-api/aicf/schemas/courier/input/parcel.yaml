$defs:
  Parcel:
    type: object
    required: [town, insured_cents]
    properties:
      town:
        type: string
        minLength: 1
      insured_cents:
        type: integer
        minimum: 0
