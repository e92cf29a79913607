id: support.ticket.get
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

authorization: { permissions: [ticket.read] }

observability:
  log_inputs: summary
  log_outputs: summary

evals:
  golden:
    - ../evals/support.ticket.question_only_reads.yaml
