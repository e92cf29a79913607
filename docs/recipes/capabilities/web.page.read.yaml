id: web.page.read
capability_type: read_data
risk_tier: low
model_description: Read a web page.
authorization: { permissions: [web] }
input_schema:
  type: object
  required: [url]
  properties:
    url: { type: string, format: uri }
output_schema: { type: string }
facts:
  addresses: { type: array, minItems: 1, items: { type: string, anyOf: [{ format: ipv4 }, { format: ipv6 }] } }
policy:
  deny_if:
    - rule: unlisted
      reason: Only the help centre and the partners' sites can be read.
      when: "!args.url.isWithin(['https://example.com/help', 'https://*.partners.example'])"
    - rule: internal
      reason: That site cannot be reached.
      when: "!facts.addresses.all(address, address.isPublic())"
