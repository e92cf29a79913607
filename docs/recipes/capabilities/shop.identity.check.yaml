id: shop.identity.check
model_description: Check a customer's identity.
capability_type: read_data
authorization: { permissions: [shop] }
input_schema:
  type: object
  required: [account, code]
  properties:
    account: { type: string }
    code: { type: string }
output_schema: { type: object, required: [matches], properties: { matches: { type: boolean } } }
records:
  after:
    identified: "output.matches ? [args.account] : []"
