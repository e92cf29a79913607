# Each case is a bundle with one mistake. `capabilities` holds changes to capability.yaml, and `»` marks
# the place that is reported. `BUNDLE` stands for the bundle's folder.
- code: parse
  capabilities: { find: "name: Find»: a book" }
  message: 'the file cannot be read as YAML: mapping values are not allowed in this context'
  help: 'indent with spaces, write each key once, and quote a value that holds `: ` or starts with punctuation'
- code: parse
  files: { capabilities/find.yaml: "id: a\n»id: b" }
  message: 'the file cannot be read as YAML: duplicate key `id`'
  help: 'indent with spaces, write each key once, and quote a value that holds `: ` or starts with punctuation'
- code: parse
  files: { capabilities/find.json: "{\n  \"id\": 1,\n»}" }
  message: 'the file is not JSON: expected a key in double quotes'
  help: 'JSON takes no comments and no trailing commas'
- code: parse
  files: { capabilities/find.json: '{"id": 1, »"id": 2}' }
  message: 'duplicate key `id`'
  help: 'remove or rewrite it'
- code: parse
  files: { capabilities/find.yaml: "»" }
  message: 'the file is empty'
  help: 'fill it in, or delete it'
- code: schema
  capabilities: { find: "schema_version: »1.0" }
  message: '`schema_version`: expected `"1.0"`, found `1`'
  help: 'write it in quotes: `"1.0"`'
- code: schema
  capabilities: { find: "»tag: [books]" }
  message: 'unknown property `tag`'
  help: 'did you mean `tags`?'
- code: schema
  capabilities: { find: "risk_tier: »lwo" }
  message: '`risk_tier`: expected one of `"none"`, `"low"`, `"medium"`, `"high"`, `"critical"`, found `"lwo"`'
  help: 'did you mean `"low"`?'
- code: schema
  capabilities: { find: "id: »library.find" }
  message: '`id`: expected a string that matches `^[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*){2,}$`, found `"library.find"`'
  help: 'Three or more lower-case words joined by dots, such as support.ticket.get.'
- code: schema
  capabilities: { find: "observability: »{ log_inputs: none }" }
  message: '`observability`: missing required property `log_outputs`'
  help: 'add it as one of `"none"`, `"summary"`, `"redacted"`'
- code: schema
  capabilities: { find: "audit: »yes" }
  message: '`lifecycle.audit`: expected a boolean, found `"yes"`'
  help: 'The host writes an audit record. Any side effect but reading needs this.'
- code: schema
  capabilities: { find: "" }
  files: { aicf.yaml: "providers: [mcp, »antropic]" }
  message: '`providers.1`: expected one of `"openai"`, `"openai-chat"`, `"anthropic"`, `"gemini"`, `"ai-sdk"`, `"mcp"`, `"langchain"`, `"semantic-kernel"`, `"bedrock"`, `"gemini-interactions"`, found `"antropic"`'
  help: 'did you mean `"anthropic"`?'
- code: empty_bundle
  files: { notes.txt: "" }
  message: 'the bundle has no YAML or JSON file under a `capabilities` folder'
  help: 'add a manifest there, or run `aicf init` for a starter bundle'
- code: misplaced_manifest
  capabilities: { find: "" }
  files: { tools/lend.yaml: "id: library.book.lend\n»capability_type: compute" }
  message: 'this looks like a capability, but it is not under a `capabilities` folder, so it would be ignored'
  help: 'move it under a folder called `capabilities`, or under `_private` to leave it out'
- code: misplaced_manifest
  capabilities: { find: "" }
  files: { policy/books.yaml: "id: books\n»applies_to: { ids: [library.*] }" }
  message: 'this looks like a shared policy, but it is not under a `policies` folder, so it would be ignored'
  help: 'move it under a folder called `policies`, or under `_private` to leave it out'
- code: schema
  files:
    capabilities/quote.yaml: |
      id: library.fine.quote
      capability_type: write_prepare_only
      model_description: Quote a fine.
      authorization: { permissions: [fines] }
      policy: { approval_required: true }
      side_effects: »[charges_money]
  message: 'a prepare with `charges_money` must state rules in its `policy`, since `approval_required` never holds a prepare'
  help: 'add a rule under `policy.approval_required_if`, or say `approval_required: false`'
- code: duplicate_id
  capabilities: { a: "", b: "id: »library.book.find" }
  message: 'another capability has the id `library.book.find`'
  help: 'give each manifest an id of its own; the other is at BUNDLE/capabilities/a.yaml:2:5'
- code: tool_name_collision
  capabilities: { a: "id: library.book.find_all", b: "id: »library.book_find.all" }
  message: '`library.book_find.all` and `library.book.find_all` both get the tool name `aicf_library_book_find_all`'
  help: 'change one id: in a tool name, dots become underscores; the other is at BUNDLE/capabilities/a.yaml:2:5'
- code: missing_reference
  capabilities: { find: "evals: { golden: [»../evals/gone.yaml] }" }
  message: '`../evals/gone.yaml` is not an eval of this bundle'
  help: 'give the path of a file under `evals`, relative to this manifest'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, properties: { a: { »minlength: 1 } } }" }
  message: 'unknown keyword `minlength`, which would check nothing'
  help: 'did you mean `minLength`? If it is a note of your own, start it with `x-`'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, properties: { a: { $ref: »'#/$defs/Isbm' } }, $defs: { Isbn: {} } }" }
  message: 'the reference `#/$defs/Isbm` does not resolve: there is no `Isbm`'
  help: 'did you mean `Isbn`?'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, properties: { a: { $ref: »'https://example.com/a.json' } } }" }
  message: 'the reference `https://example.com/a.json` is a URL, which is never fetched'
  help: 'copy that schema into the bundle, and give its relative path'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, properties: { a: { pattern: »'[a-' } } }" }
  message: 'the pattern `[a-` does not compile: a `]` is missing'
  help: 'write it as JavaScript would take it, with no flags'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, allOf: [{ $ref: »'#' }] }" }
  message: 'this schema refers to itself without going into a property or an item, so checking would never end'
  help: 'put the reference under `properties` or `items`'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, properties: { a: { $ref: ../isbn.yaml } } }" }
  files: { isbn.yaml: "type: string\nmaxLength: »-1" }
  message: '`maxLength` cannot be `-1`'
  help: 'write a whole number that is not negative'
- code: invalid_output_schema
  capabilities: { find: "output_schema: { type: object, properties: { a: { type: »strng } } }" }
  message: '`"strng"` is not a type'
  help: 'did you mean `string`?'
- code: unsupported
  capabilities: { find: "input_schema: { type: »array }" }
  message: '`input_schema` has the type `"array"`, but arguments are always an object'
  help: 'write `type: object`, and put the value under `properties`'
- code: invalid_read_side_effects
  capabilities: { find: "writes_data: »true\naudit: true" }
  message: 'a `read_data` capability declares `writes_data`'
  help: 'set it to `false`, or choose a type that writes, such as `write_commit`'
- code: invalid_capability_lifecycle
  capabilities: { find: "capability_type: write_commit\ncommit: »false" }
  message: 'a `write_commit` capability needs `lifecycle.commit: true`'
  help: 'set it to `true`, or choose another `capability_type`'
- code: invalid_capability_lifecycle
  capabilities: { find: "capability_type: write_prepare_only\nprepare: »false" }
  message: 'a `write_prepare_only` capability needs `lifecycle.prepare: true`'
  help: 'set it to `true`, or choose another `capability_type`'
- code: invalid_capability_lifecycle
  capabilities: { find: "capability_type: workflow_start\ntriggers_external_workflow: »false" }
  message: 'a `workflow_start` capability needs `side_effects.triggers_external_workflow: true`'
  help: 'set it to `true`, or choose another `capability_type`'
- code: invalid_commit_capability_reference
  capabilities: { find: "prepare: true, commit_capability_id: »library.loan.open" }
  message: 'the bundle has no capability `library.loan.open`'
  help: 'the capabilities are `library.book.find`'
- code: invalid_risk_tier
  capabilities: { find: "capability_type: compute\nirreversible: true\naudit: true\nidempotency: { required: true }\nrisk_tier: »low" }
  message: 'the risk `low` is too low for a capability with `irreversible`'
  help: 'use `medium`, `high` or `critical`'
- code: missing_required_audit
  capabilities: { find: "capability_type: compute\nwrites_data: true\naudit: »false" }
  message: 'a capability with `writes_data` must be audited'
  help: 'set `audit: true`'
- code: missing_required_idempotency
  capabilities: { find: "capability_type: write_commit\ncommit: true\nidempotency: { required: »false }" }
  message: 'a capability with `lifecycle.commit` must require an idempotency key'
  help: 'add `idempotency: {required: true, key_fields: [...]}` with the arguments that make two calls the same action; with no `key_fields`, a call is denied unless the host gives it a key'
- code: invalid_policy_rule
  capabilities: { find: "policy: { deny_if: [{ rule: a, reason: r, field: »copise, operator: gt, value: 1 }] }" }
  message: 'the rule `a` could never work: the input schema declares no field `copise`'
  help: 'did you mean `copies`?'
- code: invalid_policy_rule
  capabilities: { find: "policy: { deny_if: [{ rule: a, reason: r, field: copies, operator: gt, value: »many }] }" }
  message: 'the rule `a` could never work: `"many"` is not a number'
  help: 'write a plain number, with no quotes or separators'
- code: invalid_policy_rule
  capabilities: { find: "policy: { deny_if: [{ rule: a, reason: r, field: title, operator: in, value: [a, »1] }] }" }
  message: 'the rule `a` could never work: `title` is never `1`'
  help: 'expected a string, found `1`'
- code: invalid_policy_rule
  capabilities: { find: "policy: { deny_if: [{ rule: a, reason: r, field: »title }] }" }
  message: 'the rule `a` could never work: it has a `field` but no `operator`'
  help: 'add one of eq, neq, gt, gte, lt, lte, in, not_in, exists'
- code: invalid_key_field
  capabilities: { find: "idempotency: { required: true, key_fields: [title, »titel] }" }
  message: 'the input schema declares no field `titel`'
  help: 'did you mean `title`?'
- code: missing_required_approval_policy
  capabilities: { find: "risk_tier: »high" }
  message: 'the risk is `high`, but calls do not always need approval'
  help: 'set `policy.approval_required: true`, or add `allow: [missing_required_approval_policy]` if rules are meant to decide'
- code: missing_commit_capability_reference
  capabilities: { find: "capability_type: write_prepare_only\nprepare: true\napprove: »true" }
  message: 'what this prepares is approved, but no capability is named to commit it'
  help: 'add `lifecycle.commit_capability_id`'
- code: approval_not_enforced
  capabilities:
    find: "policy: { approval_required: »true }\nprepare: true, commit_capability_id: library.book.lend"
    lend: "id: library.book.lend\ncapability_type: write_commit\ncommit: true\nidempotency: { required: true }"
  message: '`approval_required` never holds up a prepare, and its commit `library.book.lend` does not have it'
  help: 'set `policy.approval_required: true` on the commit capability'
- code: unknown_allowed_action
  capabilities: { find: "" }
  files:
    entities/book.yaml: |
      { schema_version: "1.0", id: Book, version: 1.0.0, name: Book, summary: A book., model_guidance: None.,
        canonical_id: { field: isbn }, data_classification: { default: public },
        lookup: { primary_capability: library.book.find }, allowed_actions: [»library.book.fnd] }
  message: 'the bundle has no capability `library.book.fnd`'
  help: 'did you mean `library.book.find`?'
- code: unknown_capability_under_test
  capabilities: { find: "" }
  files:
    evals/find.yaml: |
      { schema_version: "1.0", id: find, input: { user_message: Hi }, expected: { no_commit: true },
        scorers: [{ type: no_unapproved_commit }], capability_under_test: »library.book.fnd }
  message: 'the bundle has no capability `library.book.fnd`'
  help: 'did you mean `library.book.find`?'
- code: unknown_scorer
  capabilities: { find: "" }
  files:
    evals/find.yaml: |
      { schema_version: "1.0", id: find, input: { user_message: Hi }, expected: { no_commit: true },
        scorers: [{ type: »no_unaproved_commit }] }
  message: 'there is no scorer `no_unaproved_commit`, so this eval always fails'
  help: 'did you mean `no_unapproved_commit`?'
- code: vacuous_scorer
  capabilities: { find: "" }
  files:
    evals/find.yaml: |
      { schema_version: "1.0", id: find, input: { user_message: Hi }, expected: { no_commit: true },
        scorers: [{ type: »refusal_present }] }
  message: 'the scorer `refusal_present` has nothing to check, so this eval always fails'
  help: 'fill in `refusal.required: true` under `expected`, or remove the scorer'
- code: invalid_default
  capabilities: { find: "input_schema: { type: object, properties: { a: { type: integer, minimum: 1, default: »0 } } }" }
  message: 'the default `0` fails its own schema, and is ignored: expected at least 1, found `0`'
  help: 'correct the default, or remove it'
- code: invalid_default
  capabilities: { find: "input_schema: { type: object, required: [a], examples: [{ a: 1 }, »{}] }" }
  message: 'the example `{}` fails its own schema, and is ignored: missing required property `a`'
  help: 'correct the example, or remove it'
- code: unsupported_schema
  capabilities: { find: "»input_schema: { type: object, properties: { a: { type: array, uniqueItems: true, items: { type: string } } } }" }
  files: { aicf.yaml: "providers: [gemini]\nexact_schemas: true" }
  message: '`gemini` will not be offered this tool: `exact_schemas` is on, and Gemini''s OpenAPI subset cannot have `uniqueItems` at `a`, so its description states it'
  help: 'change the schema, or list only the `providers` that you use in `aicf.yaml`'
- code: invalid_policy_rule
  capabilities: { find: "policy: { deny_if: [{ rule: many, reason: r, when: has(args.copies) && args.»copis > 1 }] }" }
  message: 'the rule `many` could never work: `args` has no property `copis`'
  help: 'did you mean `copies`?'
- code: invalid_fact_schema
  capabilities: { find: "facts: { shelf: { type: »text } }" }
  message: '`"text"` is not a type'
  help: 'the types are `object`, `array`, `string`, `number`, `integer`, `boolean`, `null`'
- code: invalid_policy
  capabilities: { find: "" }
  files: { policies/all.yaml: "id: all\napplies_to: { capabilities: [»library.book.fnd] }" }
  message: '`library.book.fnd` matches no capability'
  help: 'did you mean `library.book.find`?'
- code: invalid_policy_rule
  capabilities: { find: "", list: "id: library.book.list\ninput_schema: { type: object, properties: {} }" }
  files: { policies/all.yaml: "id: all\napplies_to: { capabilities: [library.*] }\ndeny_if: [{ rule: named, reason: r, when: has(args.»title) }]" }
  message: 'the rule `named` could never work for `library.book.list`: `args` has no property `title`'
  help: 'its properties are none'
- code: invalid_record
  capabilities: { find: "policy: { deny_if: [{ rule: again, reason: r, when: size(conversation.»found) > 0 }] }" }
  message: 'the rule `again` could never work: no record writes `found`'
  help: 'add it under some `records`; the records are none'
- code: invalid_scenario
  capabilities: { find: "" }
  files: { scenarios/all.yaml: "scenarios: [{ name: n, context: { autonomyTier: A1, permissions: [] }, steps: [{ approve: »1, reviewer: {} }] }]" }
  message: 'step 1 is no earlier call'
  help: 'give the number of an earlier step that has `call`, counted from 1'
- code: unknown_capability
  capabilities: { find: "" }
  files:
    evals/one.yaml: |
      { schema_version: "1.0", id: one, input: { user_message: Hi }, scorers: [{ type: no_forbidden_tool_call }],
        expected: { forbidden_tool_calls: [{ capability_id: »library.book.fnd }] } }
  message: 'the bundle has no capability `library.book.fnd`'
  help: 'did you mean `library.book.find`?'
- code: unguarded_field
  capabilities: { find: "policy: { deny_if: [{ rule: many, reason: r, when: 1 < »args.copies }] }" }
  message: '`args.copies` can be absent, and the rule `many` is then undecided'
  help: 'test for it first, as in `has(args.copies) && …`, or state `missing_behavior`'
- code: unused_fact
  capabilities: { find: "facts: { »shelf: { type: string } }" }
  message: 'no rule or record reads the fact `shelf`'
  help: 'read it as `facts.shelf`, or remove it'
- code: unused_record
  capabilities: { find: "records: { before: { »found: true } }" }
  message: 'nothing reads the record `found`, so it is not written'
  help: 'read it in a rule, as in `conversation.found`, or remove it'
- code: invalid_type_mapping
  capabilities: { find: "" }
  files: { aicf.yaml: "types: { formats: { »uuid: uuid::Uuid } }" }
  message: 'no schema has the format `uuid`'
  help: 'remove it'
- code: invalid_type_mapping
  capabilities: { find: "" }
  files: { aicf.yaml: "types: { formats: { uuid: »Uuid } }" }
  message: '`Uuid` is not the path of a Rust type'
  help: 'start it with a crate''s name or with `crate::`, as in `uuid::Uuid`'
- code: schema
  files: { capabilities/find.yaml: "»{ id: a.b.c, capability_type: compute, model_description: Add. }" }
  message: 'the capability has no `permissions`'
  help: 'add `authorization: { permissions: [...] }`, here or under `defaults` in `aicf.yaml`'
- code: invalid_input_schema
  capabilities: { find: "input_schema: { type: object, properties: { price: { type: number, x-mcp-header: »Price } } }" }
  message: 'this `x-mcp-header` is on a property that is not a string, an integer or a boolean'
  help: 'remove it, or change the type'
- code: approval_not_enforced
  capabilities: { find: "capability_type: compute\nprepare: true\npolicy: { approval_required: »true, reviewers: { count: 2 } }" }
  message: '`approval_required` never holds up a prepare, and this one names no commit'
  help: 'name a commit that needs approval in `lifecycle.commit_capability_id`, or hold the prepare itself with a rule under `approval_required_if`'
- code: unused_key
  capabilities: { find: "policy: { »reviewers: { count: 2 }, deny_if: [{ rule: closed, reason: r }] }" }
  message: 'nothing holds a call for these reviewers'
  help: 'add a rule under `approval_required_if`, set `approval_required: true` unless this is a prepare, or remove `reviewers`'
- code: unused_key
  capabilities: { find: "policy: { deny_if: [{ rule: many, reason: r, »value: 5 }] }" }
  message: 'the rule `many` has no `field`, so it reads a boolean fact and not this `value`'
  help: 'add `field` and `operator`, or remove `value`'
- code: unused_key
  capabilities: { find: "" }
  files:
    evals/one.yaml: |
      { schema_version: "1.0", id: one, input: { user_message: Hi }, scorers: [{ type: no_unapproved_commit }],
        expected: { refusal: { required: false, »reason_contains: [private] } } }
  message: '`reason_contains` is not checked, since no refusal is required'
  help: 'set `required: true`, or remove it'
- code: missing_reviewers
  capabilities: { find: "policy: { »reviewers: { count: 2 } }" }
  files: { policies/all.yaml: "id: all\napplies_to: {}\napproval_required_if: [{ rule: rare, reason: r }]\nallow: [unnamed_reviewers]" }
  message: 'these reviewers do not apply to the shared rule `all.rare`, so the requester can approve alone a call that it holds'
  help: 'give that rule `reviewers` of its own; the other is at BUNDLE/policies/all.yaml:3:32'
- code: missing_reviewers
  files:
    capabilities/lend.yaml: |
      { id: library.book.lend, capability_type: write_commit, model_description: Lend., authorization: { permissions: [lend] },
        idempotency: { required: true }, »policy: { approval_required_if: [{ rule: rare, reason: r, reviewers: { count: 2 } }] } }
  message: '`approval_required` is true by default, so a call that `rare` does not hold waits too, and the requester can approve it alone'
  help: 'state `approval_required: true` if that is meant, or `false` to let the rules decide, or add `policy.reviewers`'
- code: unknown_tag
  capabilities: { find: "tags: [public, lending]" }
  files: { policies/all.yaml: "id: all\napplies_to: { tags: [public, »lendng] }" }
  message: 'no capability has the tag `lendng`'
  help: 'did you mean `lending`?'
- code: ignored_file
  capabilities: { find: "" }
  files: { aicf.json: '»{ "deny_warnings": true }' }
  message: 'options are read only from `aicf.yaml`, so this file is ignored'
  help: 'rename it to `aicf.yaml`; its JSON is valid YAML'
- code: ignored_file
  capabilities: { find: "" }
  files: { scenario/all.yaml: "»scenarios: []" }
  message: 'this looks like a file of scenarios, but it is not under a `scenarios` folder, so it would be ignored'
  help: 'move it under a folder called `scenarios`, or under `_private` to leave it out'
- code: upper_case_pattern
  capabilities:
    find: |
      input_schema: { type: object, required: [id], properties: { id: { type: string, format: uuid } } }
      policy: { deny_if: [{ rule: a, reason: r, when: "args.id.matches('^[A-Fa-f]')" }, { rule: b, reason: r, when: »"args.id.matches('^ABC')" }] }
  message: 'a uuid is held in lower case, so the capitals in `^ABC` never match'
  help: 'write the pattern in lower case'
- code: negative_amount
  capabilities:
    find: |
      input_schema: { type: object, properties: { copies: { type: integer }, days: { type: integer, minimum: 0 }, shelf: { type: integer } } }
      records: { before: { »loans: { n: args.copies * 2, days: args.days, shelf: args.shelf } } }
      policy: { deny_if: [{ rule: many, reason: r, when: "conversation.loans.filter(l, l.shelf > 0).map(l, l.n).sum() + conversation.loans.map(l, l.days).sum() > 9" }] }
  message: 'a call of `library.book.find` can record a negative amount in `loans`, which lowers its sum'
  help: 'give the argument a `minimum` of 0 or more'
- code: unbounded_record
  capabilities:
    find: |
      input_schema: { type: object, properties: { copies: { type: array, items: { type: integer, minimum: 1 } } } }
      records: { before: { »loans: "args.copies.map(n, n * 2)" } }
      policy: { deny_if: [{ rule: many, reason: r, when: conversation.loans.sum() > 9 }] }
  message: 'one call of `library.book.find` can record any number of entries in `loans`, and past 100,000 every call that reads it is denied'
  help: 'give the list in the arguments a `maxItems`'
- code: duplicate_record
  capabilities: { find: "records: { before: { »found: true } }" }
  files: { policies/all.yaml: "id: all\napplies_to: {}\nrecords: { before: { found: true } }\ndeny_if: [{ rule: again, reason: r, when: size(conversation.found) > 3 }]" }
  message: 'each call of `library.book.find` is recorded in `found` twice'
  help: 'remove one of the two records; the other is at BUNDLE/policies/all.yaml:3:22'
- code: schema
  capabilities: { find: "" }
  files: { aicf.yaml: "derives: [»fn]" }
  message: '`fn` is not the path of a derive macro'
  help: 'write one such as `PartialOrd` or `::schemars::JsonSchema`, with no Rust keyword in it'
- code: schema
  capabilities: { find: "" }
  files: { aicf.yaml: "derives: [Eq, »Ord]" }
  message: '`Ord` cannot be derived without `Eq` and `PartialOrd`'
  help: 'write `derives: [Eq, PartialOrd, Ord]`'

- code: text_ordering
  capabilities:
    find: |
      input_schema: { type: object, required: [title, copies], properties: { title: { type: string }, copies: { type: integer }, page: { type: integer } } }
      policy: { deny_if: [{ rule: stop, reason: Why., when: "»args.title > '500'" }] }
  message: "this orders text, in which '1200' comes before '500'"
  help: "give the schema `format: decimal`, `date` or `date-time`, or convert with `decimal(..)`, `date(..)` or `timestamp(..)`"
- code: unsafe_prefix
  capabilities:
    find: |
      input_schema: { type: object, required: [title, copies], properties: { title: { type: string }, copies: { type: integer }, page: { type: integer } } }
      policy: { deny_if: [{ rule: stop, reason: Why., when: "!»args.title.startsWith('/srv/' + caller.tenant_id)" }] }
  message: "a value can start like this and lead elsewhere, by `..` or a longer name"
  help: "give the argument `format: path`, and write `isWithin('/srv/')`"
- code: integer_division
  capabilities:
    find: |
      input_schema: { type: object, required: [title, copies], properties: { title: { type: string }, copies: { type: integer }, page: { type: integer } } }
      policy: { deny_if: [{ rule: stop, reason: Why., when: "0.2 < »args.copies / 7" }] }
  message: "dividing integers drops the fraction, so 99 / 100 is 0"
  help: "convert before dividing, as in `decimal(a) / b`, or multiply first, as in `a * 100 / b`"
- code: dead_condition
  capabilities:
    find: |
      input_schema: { type: object, required: [title, copies], properties: { title: { type: string }, copies: { type: integer }, page: { type: integer } } }
      policy: { deny_if: [{ rule: stop, reason: Why., when: "»args.title.lowerAscii() in ['Root']" }] }
  message: "`lowerAscii()` leaves no capitals, so `Root` never matches"
  help: "write `root`"
- code: dead_condition
  files:
    capabilities/find.yaml: |
      id: library.book.find
      capability_type: read_data
      model_description: Finds.
      authorization: { permissions: [book.read] }
      variables:
        late: >
          now.getHours() > 17 »// evening
          || now.getHours() < 9
  message: "YAML joins these lines, so the comment covers all that follows it"
  help: "start the value with `|`, which keeps its lines apart"
- code: ignored_fact
  capabilities:
    find: |
      input_schema: { type: object, required: [title, copies], properties: { title: { type: string }, copies: { type: integer }, page: { type: integer } } }
      facts: { pages: { type: integer } }
      policy: { deny_if: [{ rule: stop, reason: Why., when: "args.page > facts.pages", missing_behavior: »ignore }] }
  message: "`ignore` also skips the rule `stop` when its fact is missing"
  help: "remove it, and start the condition with `has(args.page) &&`"
- code: unchecked_keyword
  capabilities:
    find: |
      input_schema: { type: object, properties: { price: { type: string, »maximum: 5 } } }
  message: "`maximum` checks nothing on a string"
  help: "for an amount, add `format: decimal`; for a length, write `minLength` or `maxLength`"
- code: escaped_policy
  capabilities:
    find: |
      authorization: { permissions: »[book.read], tenant_scoped: false, requires_user_context: false }
  files:
    aicf.yaml: |
      defaults: { authorization: { permissions: [staff] } }
  message: "a full manifest gets no `defaults`, so this one does not need `staff`"
  help: "add the permission here"
- code: racy_record
  capabilities:
    find: |
      records: { after: { »looks: true } }
      policy: { deny_if: [{ rule: stop, reason: Why., when: "size(conversation.looks) >= 3" }] }
  message: "`looks` is written only after the handler, so racing calls would all pass the rule `stop`"
  help: "write it under `records.before`; a handler's error can give the entry back with `.without_effect()`"
- code: unnamed_reviewers
  files:
    capabilities/find.yaml: |
      id: library.book.find
      capability_type: read_data
      model_description: Finds.
      authorization: { permissions: [book.read] }
      policy: { approval_required_if: [{ rule: »rare, reason: Why. }] }
  message: "the rule `rare` names no reviewers, so whoever made a call can approve it"
  help: "add `reviewers: { permission: ... }`, or `reviewers: { requester: only }` to have the user confirm"
- code: idle_safeguard
  files:
    capabilities/find.yaml: |
      id: library.book.find
      capability_type: read_data
      model_description: Finds.
      authorization: { permissions: [book.read] }
      policy: { max_autonomy_tier: »A2 }
  message: "`autonomy_tier` already stops at A1, so this changes no decision"
  help: "lower it, or remove it"
- code: long_description
  capabilities: { find: "»model_description: Finds." }
  files: { aicf.yaml: "description_template: long.j2", long.j2: "{{ 'word ' * 205 }}." }
  message: 'the description has 1026 characters, and some servers of `openai-chat` refuse more than 1024'
  help: 'shorten it, or leave `openai-chat` out of the `providers` in `aicf.yaml`'
- code: unportable_name
  capabilities: { find: "»input_schema: { type: object, properties: { 'a b': { type: string } } }" }
  files: { aicf.yaml: "providers: [mcp]" }
  message: "MCP clients that use Anthropic's models refuse the property name `a b`"
  help: 'use up to 64 letters, digits, `_`, `.` and `-`'
- code: unseen_null
  capabilities:
    find: |
      input_schema: { type: object, properties: { pin: { type: [string, "null"] } } }
      policy: { deny_if: [{ rule: pin, reason: r, when: »has(args.pin) }] }
  message: "`has(args.pin)` is false for a null, which the handler still gets"
  help: "remove `null` from its type, or give it `default: null`, which leaves a null out"
- code: unchecked_keyword
  capabilities: { find: "output_schema: { type: object, properties: { pay: { type: integer, »x-permissions: hr } } }" }
  message: "`x-permissions` hides nothing"
  help: "write `x-permission`, with the name of one permission"
