type: object
required: [tenant_id, domain]
properties:
  tenant_id: { type: string }
  domain: { type: string, minLength: 1 }
