name_prefix: ""
# rig's tools take LangChain's schemas, which need no `strict`.
providers: [openai-chat, langchain, mcp]
deny_warnings: true
defaults:
  observability: { log_inputs: redacted }
types:
  formats: { uuid: uuid::Uuid, date: jiff::civil::Date, decimal: rust_decimal::Decimal }
