id: crm.customer.rename
capability_type: workflow_step
model_description: Change a customer's name.
authorization: { permissions: [office.write] }
input_schema:
  type: object
  required: [customer_id, name]
  properties:
    customer_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    name: { type: string, minLength: 1, maxLength: 100 }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Customer" }
idempotency: { key_fields: [customer_id, name] }
policy: { approval_required: false }
