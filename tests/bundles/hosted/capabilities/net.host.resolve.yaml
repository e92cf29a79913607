id: net.host.resolve
tool_name: Resolve-Hosts
capability_type: compute
model_description: List the addresses of some hosts.
input_schema: { type: object, additionalProperties: { type: string, format: ipv4 } }
output_schema: { type: array, items: { type: string, format: ipv4 } }
