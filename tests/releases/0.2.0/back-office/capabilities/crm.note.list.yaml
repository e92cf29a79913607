id: crm.note.list
capability_type: read_data
model_description: Read the notes on a customer.
authorization: { permissions: [office.read] }
input_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/OfCustomer" }
output_schema: { type: array, items: { type: string } }
# A note can quote a mail, and would carry it into another conversation.
records: { before: { untrusted: true } }
