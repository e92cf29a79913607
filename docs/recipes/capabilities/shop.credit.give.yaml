id: shop.credit.give
capability_type: workflow_step
risk_tier: medium
model_description: Give a customer store credit.
authorization: { permissions: [shop] }
idempotency: { key_fields: [ticket] }
input_schema:
  type: object
  required: [ticket, amount]
  properties:
    ticket: { type: integer }
    amount: { type: string, format: decimal, exclusiveMinimum: 0, multipleOf: 0.01 }
constants:
  monthly: { agent: "100.00", lead: "2500.00" }
variables:
  spent: user.credits.this('month').sum()
records:
  before: { credits: args.amount }
policy:
  approval_required: false
  deny_if:
    - rule: monthly_budget
      reason: This is more credit than you may give this month.
      when: variables.spent + args.amount > constants.monthly[caller.role]
