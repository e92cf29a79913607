journal: true
max_result_bytes: 100000
providers: [mcp]
deny_warnings: true
