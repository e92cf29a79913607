id: bench.call.mail
capability_type: read_data
model_description: Check a mail.
input_schema:
  type: object
  required: [to, subject, body]
  properties:
    to: { type: array, minItems: 1, maxItems: 200, items: { type: string, pattern: '^[a-z0-9.]+@[a-z0-9.]+$' } }
    subject: { type: string, minLength: 1, maxLength: 120 }
    body: { type: string, maxLength: 20000 }
