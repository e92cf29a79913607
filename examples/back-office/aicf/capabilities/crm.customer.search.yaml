id: crm.customer.search
capability_type: read_data
model_description: Find up to 20 customers whose name or address contains some text.
authorization: { permissions: [office.read] }
input_schema:
  type: object
  required: [text]
  properties:
    # An MCP client repeats it in the header `Mcp-Param-Text`, for a gateway to read.
    text: { type: string, maxLength: 100, x-mcp-header: Text }
output_schema: { type: array, items: { $ref: "../schemas/common.yaml#/$defs/Customer" } }
