id: staff.salary.raise
capability_type: write_commit
model_description: Raise someone's salary.
authorization: { permissions: [salary.raise] }
input_schema:
  type: object
  required: [employee, cents]
  properties:
    employee: { type: string }
    cents: { type: integer, minimum: 1 }
output_schema:
  type: object
  required: [receipt]
  properties:
    receipt: { type: string }
    salary: { type: integer, x-permission: salary.read }
idempotency: { key_fields: [employee] }
facts:
  grade: { type: integer }
  tenure: { type: integer, minimum: 0 }
allow: [missing_required_approval_policy]
policy:
  approval_required: false
  deny_if:
    - { rule: newcomer, reason: They have only just joined., when: facts.tenure < 1, mode: shadow }
  approval_required_if:
    - rule: large
      reason: It is large for the grade.
      when: args.cents > facts.grade * 100
      reviewers: { requester: true, amend: [cents], remember: { by: [employee], for: 30d } }
