id: courier.tools.book_parcel
tool_name: bookParcel
capability_type: write_commit
model_description: Book a parcel. Its insurance is charged to the account.
authorization: { permissions: [courier.tools.book_parcel] }
domain: courier
input_schema:
  type: object
  additionalProperties: false
  required: [body]
  properties:
    body:
      $ref: "../schemas/courier/input/parcel.yaml#/$defs/Parcel"
output_schema:
  type: object
  $ref: "../schemas/courier/output/parcel.yaml#/$defs/Parcel"
idempotency: { key_fields: all }
# The budget decides, so no booking waits for a person.
allow: [missing_required_approval_policy]
records:
  before: { insured: args.body.insured_cents }
policy:
  approval_required: false
  deny_if:
    - rule: monthly_budget
      reason: This month's budget for insurance is spent.
      when: tenant.insured.this('month').sum() + args.body.insured_cents > 100000
extensions:
  imported_name: bookParcel
  http:
    method: POST
    path: "/parcels"
    body: application/json
    parameters: []
