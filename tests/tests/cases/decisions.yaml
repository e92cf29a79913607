# `manifest` holds changes to capability.yaml. Each request is a pair: changes to a plain `invoke`, and
# the status with its reasons. A `?` marks an entry of `requiredApprovals`.
- name: the caller, the arguments and the lifecycle
  manifest: ""
  requests:
    - [{}, allowed]
    - [{ capabilityId: library.book.burn }, denied capability_not_found]
    - [{ autonomyTier: A1 }, allowed]
    - [{ autonomyTier: A3 }, denied autonomy_exceeded]
    - [{ riskCeiling: low, allowedRiskTiers: [low] }, allowed]
    - [{ args: null }, denied missing_args]
    - [{ args: null, operation: select }, allowed]
    - [{ args: { copies: two }, operation: select }, denied schema_validation_failed]
    - [{ operation: prepare }, denied lifecycle_not_supported]
    - [{ operation: commit }, denied lifecycle_not_supported]

- name: every step runs, in order
  manifest: |
    status: draft
    authorization: { permissions: [a, b], tenant_scoped: true, requires_user_context: true }
    policy: { max_autonomy_tier: A1, approval_required: true, deny_if: [{ rule: lost, reason: r }], approval_required_if: [{ rule: rare, reason: r }] }
    idempotency: { required: true }
  requests:
    - - { operation: commit, args: null, autonomyTier: A3, userId: " ", riskCeiling: none, allowedRiskTiers: [high] }
      - denied status_draft missing_user_context missing_tenant_context missing_permission missing_permission
        autonomy_exceeded risk_tier_exceeded risk_tier_not_allowed missing_args missing_fact:lost
        approval_required:rare approval_required idempotency_required lifecycle_not_supported
    - [{ operation: select, userId: u, tenantId: t, permissions: [a, b] }, denied status_draft autonomy_exceeded]

- name: approval of an invoke
  manifest: "policy: { approval_required: true }"
  requests:
    - [{}, "approval_required approval_required?"]
    - [{ approval: { approved: true, approvalId: a } }, "allowed approval_required?"]
    - [{ approval: { approved: true } }, "approval_required approval_required?"]
    - [{ approval: { approved: true, approvalId: " " } }, "approval_required approval_required?"]
    - [{ approval: { approved: false, approvalId: a } }, "approval_required approval_required?"]
    - [{ permissions: [] }, "denied missing_permission approval_required?"]

- name: prepare and commit
  manifest: |
    capability_type: write_commit
    prepare: true
    commit: true
    idempotency: { required: true }
    policy: { approval_required: true, approval_required_if: [{ rule: many, reason: r, field: copies, operator: gt, value: 5 }] }
  requests:
    - [{ operation: prepare }, allowed]
    - [{ operation: prepare, args: { copies: 6 } }, "approval_required approval_required:many?"]
    - [{ operation: commit, idempotencyKey: k, args: { copies: 6 } }, "denied approval_required:many approval_required"]
    - [{ operation: commit, idempotencyKey: k, approval: &yes { approved: true, approvalId: a } }, allowed]
    - [{ operation: commit, idempotencyKey: k, approval: *yes, args: { copies: 6 } }, "allowed approval_required:many?"]
    - [{ operation: commit, idempotencyKey: " ", approval: *yes }, denied idempotency_required]
    - [{ idempotencyKey: k }, "denied approval_required? lifecycle_not_supported"]

- name: deny rules that read facts
  manifest: >-
    policy: { deny_if: [{ rule: a, reason: r }, { rule: b, reason: r, missing_behavior: approval_required },
    { rule: c, reason: r, missing_behavior: ignore }] }
  requests:
    - [{}, "denied missing_fact:a approval_required:b?"]
    - [{ facts: { a: false, b: { value: false } } }, allowed]
    - [{ facts: { a: { value: true }, b: false, c: true } }, "denied deny_rule_matched:a deny_rule_matched:c"]
    - [{ operation: select, facts: { a: true } }, allowed]

- name: a deny rule with a condition
  manifest: "policy: { deny_if: [{ rule: many, reason: r, field: args.copies, operator: gte, value: 5 }] }"
  requests:
    - [{ args: { copies: 4 } }, allowed]
    - [{ args: { copies: 5 }, facts: { many: false } }, "denied deny_rule_matched:many"]
    - [{ args: { copies: 4 }, facts: { many: true } }, "denied deny_rule_matched:many"]
    - [{}, "denied missing_fact:many"]
    - [{ args: { copies: x } }, "denied schema_validation_failed deny_rule_matched:many"]

- name: approval rules that read facts
  manifest: "policy: { approval_required_if: [{ rule: a, reason: r }, { rule: b, reason: r, missing_behavior: deny }] }"
  requests:
    - [{}, "denied missing_fact:b approval_required:a?"]
    - [{ facts: { a: false, b: true } }, "approval_required approval_required:b?"]
    - [{ facts: { a: false, b: false } }, allowed]

- name: each operator, at low risk
  manifest: >-
    policy: { approval_required_if: [
    { rule: eq, reason: r, field: copies, operator: eq, value: 2.0 },
    { rule: neq, reason: r, field: copies, operator: neq, value: 2 },
    { rule: gt, reason: r, field: copies, operator: gt, value: 2 },
    { rule: gte, reason: r, field: copies, operator: gte, value: 2 },
    { rule: lt, reason: r, field: copies, operator: lt, value: 2 },
    { rule: lte, reason: r, field: copies, operator: lte, value: 2 },
    { rule: in, reason: r, field: copies, operator: in, value: [1, 2] },
    { rule: not_in, reason: r, field: copies, operator: not_in, value: [1, 2] }] }
  requests:
    - - { args: { copies: 1 } }
      - approval_required approval_required:neq? approval_required:lt? approval_required:lte? approval_required:in?
    - - { args: { copies: 2 } }
      - approval_required approval_required:eq? approval_required:gte? approval_required:lte? approval_required:in?
    - - { args: { copies: 3 } }
      - approval_required approval_required:neq? approval_required:gt? approval_required:gte? approval_required:not_in?
    - [{}, "approval_required approval_required:neq? approval_required:not_in?"]

- name: a missing field, at medium risk
  manifest: >-
    risk_tier: medium

    policy: { approval_required_if: [
    { rule: a, reason: r, field: copies, operator: gt, value: 2 },
    { rule: b, reason: r, field: copies, operator: gt, value: 2, missing_behavior: deny },
    { rule: c, reason: r, field: copies, operator: gt, value: 2, missing_behavior: ignore },
    { rule: d, reason: r, field: title, operator: exists, missing_behavior: deny }] }
  requests:
    - [{}, "denied schema_validation_failed:b approval_required:a?"]
    - [{ args: { copies: 1, title: "" } }, "approval_required approval_required:d?"]

- name: paths, defaults and null
  manifest: >-
    input_schema: { type: object, properties: { copies: { type: [integer, "null"], default: 9 },
    shelves: { type: array, items: { type: object, properties: { room: { type: string } } } } } }

    policy: { deny_if: [{ rule: many, reason: r, field: copies, operator: gt, value: 5 },
    { rule: vault, reason: r, field: shelves.1.room, operator: eq, value: vault, missing_behavior: ignore }] }
  requests:
    - [{}, "denied deny_rule_matched:many"]
    - [{ args: { copies: null } }, "denied missing_fact:many"]
    - [{ args: { copies: 1, shelves: [{ room: vault }] } }, allowed]
    - [{ args: { copies: 1, shelves: [{}, { room: vault }] } }, "denied deny_rule_matched:vault"]

- name: a member or a null cannot pad a value past a rule
  manifest: |
    input_schema: { type: object, properties: { to: { type: object, properties: { shelf: { type: string }, note: { type: [string, "null"], default: null } } } } }
    policy: { deny_if: [{ rule: vault, reason: r, field: to, operator: eq, value: { shelf: vault } }] }
  requests:
    - [{ args: { to: { shelf: vault } } }, denied deny_rule_matched:vault]
    - [{ args: { to: { shelf: vault, padding: 0 } } }, denied schema_validation_failed]
    - [{ args: { to: { shelf: vault, note: null } } }, denied deny_rule_matched:vault]
    - [{ args: { to: { shelf: vault, note: kept } } }, allowed]

- name: a default that cannot be filled in leaves a rule undecided
  manifest: |
    input_schema: { type: object, maxProperties: 1, properties: { copies: { type: [integer, "null"], default: 50 } } }
    policy: { approval_required_if: [{ rule: many, reason: r, field: copies, operator: gt, value: 10 }] }
  requests:
    - [{}, "approval_required approval_required:many?"]
    - [{ args: { copies: 2 } }, allowed]
    - [{ args: { copies: null } }, allowed]
