# What these store is read back as trusted, so it would carry outside text into another conversation.
id: outside_text
applies_to: { capabilities: [crm.customer.rename, shop.order.place] }
approval_required_if:
  - rule: stored
    reason: Outside text was read, so what is stored must be confirmed.
    when: size(conversation.untrusted) > 0
