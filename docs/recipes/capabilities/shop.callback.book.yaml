id: shop.callback.book
capability_type: workflow_step
risk_tier: low
model_description: Book a time at which we call the customer.
authorization: { permissions: [shop] }
idempotency: { key_fields: [at] }
input_schema:
  type: object
  required: [at]
  properties:
    at: { type: string, format: date-time }
variables:
  weekday: args.at.getDayOfWeek('Europe/Paris') # Sunday is 0
  hour: args.at.getHours('Europe/Paris')
policy:
  approval_required: false
  deny_if:
    - rule: closed
      reason: We call back on weekdays from 9 to 17, Paris time.
      when: variables.weekday in [0, 6] || variables.hour < 9 || variables.hour >= 17
    - rule: out_of_reach
      reason: Choose a time in the next month.
      when: args.at < now || args.at > now.addMonths(1)
