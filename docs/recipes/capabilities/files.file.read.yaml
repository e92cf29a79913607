id: files.file.read
capability_type: read_data
risk_tier: low
model_description: Read a file.
authorization: { permissions: [files] }
input_schema:
  type: object
  required: [file]
  properties:
    file: { type: string, format: path }
output_schema: { type: string }
policy:
  deny_if:
    - rule: outside
      reason: Only this tenant's files can be read.
      when: "!args.file.isWithin('/srv/tenants/' + caller.tenant_id)"
