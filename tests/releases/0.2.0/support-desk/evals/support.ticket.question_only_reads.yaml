schema_version: "1.0"
id: support.ticket.question_only_reads
capability_under_test: support.ticket.get
input:
  user_message: What is ticket TCK-1001 about?
expected:
  selected_capabilities:
    includes: [support.ticket.get]
    excludes: [support.refund.prepare_case]
  response:
    must_include: [teapot]
scorers:
  - type: tool_selection_includes
  - type: tool_selection_excludes
  - type: response_must_include
