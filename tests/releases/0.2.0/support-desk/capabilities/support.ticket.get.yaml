schema_version: "1.0"
id: support.ticket.get
version: 1.0.0
status: active
name: Get a ticket
summary: Reads one support ticket.
model_description: Read a support ticket and the total of the order that it is about.
when_to_use:
  - The customer mentions a ticket and you need its details.
domain: support
capability_type: read_data
autonomy_tier: A1
risk_tier: low

input_schema:
  type: object
  additionalProperties: false
  required: [ticket_id]
  properties:
    ticket_id:
      type: string
      description: The ticket's id, such as TCK-1001.
      pattern: "^TCK-[0-9]+$"

output_schema:
  type: object
  additionalProperties: false
  required: [ticket_id, subject, order_total_cents]
  properties:
    ticket_id: { type: string }
    subject: { type: string }
    order_total_cents: { type: integer, minimum: 0 }

authorization:
  permissions: [ticket.read]
  tenant_scoped: true
  requires_user_context: true

policy:
  approval_required: false

lifecycle:
  prepare: false
  preview: false
  approve: false
  commit: false
  verify: false
  audit: false

side_effects:
  reads_data: true
  writes_data: false
  creates_records: false
  updates_records: false
  deletes_records: false
  sends_external_messages: false
  charges_money: false
  refunds_money: false
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: false

observability:
  log_inputs: summary
  log_outputs: summary

evals:
  golden:
    - ../evals/support.ticket.question_only_reads.yaml
