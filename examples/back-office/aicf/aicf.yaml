name_prefix: ""
# rig's tools take LangChain's schemas, which need no `strict`.
providers: [openai-chat, langchain, mcp]
journal: true
max_result_bytes: 100000
deny_warnings: true
defaults:
  observability: { log_inputs: redacted }
types:
  formats: { uuid: uuid::Uuid, date: jiff::civil::Date, decimal: rust_decimal::Decimal }
