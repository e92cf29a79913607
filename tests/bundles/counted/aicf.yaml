providers: [mcp]
