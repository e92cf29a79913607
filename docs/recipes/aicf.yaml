providers: [mcp]
caller:
  role: { enum: [agent, lead] }
