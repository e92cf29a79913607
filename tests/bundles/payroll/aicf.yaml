journal: true
providers: [anthropic, mcp]
name_prefix: ""
