journal: true
providers: [mcp]
