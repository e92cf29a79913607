id: crm.customer.get
capability_type: read_data
model_description: Read one customer.
authorization: { permissions: [office.read] }
input_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/OfCustomer" }
output_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/Customer" }
