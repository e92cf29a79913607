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
# A name can be changed and changed back, so an ended call is no reason to refuse the same one.
idempotency: { key_fields: [customer_id, name], window: 0s }
policy: { approval_required: false }
