id: crm.note.add
capability_type: human_handoff
model_description: Leave a note on a customer for the staff.
authorization: { permissions: [office.write] }
input_schema:
  type: object
  required: [customer_id, text]
  properties:
    customer_id: { $ref: "../schemas/common.yaml#/$defs/Id" }
    text: { type: string, minLength: 1, maxLength: 2000 }
