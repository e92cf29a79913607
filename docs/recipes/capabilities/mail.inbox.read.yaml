id: mail.inbox.read
model_description: Read the inbox.
capability_type: read_data
authorization: { permissions: [shop] }
input_schema:
  type: object
  required: [folder]
  properties:
    folder: { type: string }
records:
  before: { untrusted: true }
