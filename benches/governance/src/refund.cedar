// The policy of `shop.refund.prepare`. Cedar has no third answer, so a request that only the second
// policy forbids counts as needing approval.
permit (principal is User, action == Action::"prepare", resource == Capability::"shop.refund.prepare")
when {
  context.tenant != "" &&
  context.permissions.containsAll(["order.read", "refund.create"]) &&
  context.tier <= 2 &&
  !context.disputed
};

forbid (principal, action == Action::"prepare", resource == Capability::"shop.refund.prepare")
when { context.amount > 500 };
