id: crm.customer.create
capability_type: write_commit
model_description: Add a customer.
authorization: { permissions: [office.write] }
input_schema:
  type: object
  required: [name, email]
  properties:
    name: { type: string, minLength: 1, maxLength: 100 }
    email: { $ref: "../schemas/common.yaml#/$defs/Address" }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Customer" }
idempotency: { key_fields: [email] }
