id: own_customers
applies_to: { arguments: [customer_id] }
facts:
  customer: { $ref: ../schemas/customer.yaml }
deny_if:
  - { rule: foreign, reason: There is no such customer., when: facts.customer.tenant_id != caller.tenant_id }
