id: library.loan.add
capability_type: write_commit
model_description: Lend books.
authorization: { permissions: [lend] }
policy: { approval_required: false }
allow: [missing_required_approval_policy]
idempotency: { key_fields: all }
input_schema:
  type: object
  required: [member]
  properties:
    member: { type: string }
    body:
      type: object
      properties:
        isbn: { type: array, items: { type: string } }
        note: { type: string }
        address: { type: object, properties: { town: { type: string } } }
output_schema: { type: object, additionalProperties: true, properties: { days: { type: [integer, "null"] } } }
extensions:
  http:
    method: POST
    path: /members/{member}/loans
    body: application/x-www-form-urlencoded
    encoding: { address: { style: deepObject, explode: true } }
    parameters: [{ argument: member, name: member, in: path, style: simple, explode: false }]
