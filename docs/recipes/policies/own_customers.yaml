id: own_customers
applies_to: { arguments: [customer_id] }
facts:
  customer:
    type: object
    required: [tenant_id]
    properties: { tenant_id: { type: string } }
deny_if:
  - rule: foreign
    reason: There is no such customer.
    when: facts.customer.tenant_id != caller.tenant_id
