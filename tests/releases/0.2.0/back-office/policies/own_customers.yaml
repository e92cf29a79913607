id: own_customers
applies_to: { arguments: [customer_id] }
facts:
  tenant_id: { type: string, description: The tenant that the customer belongs to. }
deny_if:
  - rule: foreign
    reason: There is no such customer.
    when: facts.tenant_id != caller.tenant_id
