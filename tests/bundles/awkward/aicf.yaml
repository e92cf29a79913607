# The providers that can carry every name and every recursion here.
providers: [openai, openai-chat, mcp]
allow: [unportable_name]
