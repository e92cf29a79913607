schema_version: "1.0"
id: awkward.shape.prose
version: 1.0.0
status: active
name: Awkward prose
summary: "Reads [links], <tags> and https://example.com/summary as plain text."
model_description: "Reads [links], <tags> and https://example.com/summary as plain text."
capability_type: read_data
autonomy_tier: A1
risk_tier: low
input_schema:
  type: object
  additionalProperties: false
  description: |
    A fence that rustdoc would run:

    ```
    this is not Rust
    ```

    ~~~rust
    compile_error!("a description ran");
    ~~~
  properties:
    indented:
      type: string
      description: "Indented code:\n\n    nor is this\n\n\tor this\n\n- a list\nwith a lazy line\n\n      and code inside\n\n> ```\n> quoted code"
    links:
      type: string
      description: "See [Missing], [`missing::Item`], [text](nowhere), [a][b], items[0], [^1] and ![image](x.png).\n\n[b]: gone"
    tags:
      type: string
      description: "A Vec<String>, an open <div>, a stray </p>, <script>alert(1)</script> and <!-- a comment"
    urls:
      type: string
      description: "At https://example.com/a_b?c=[d], (http://example.com/e) or <https://example.com/f>."
    unclosed:
      type: string
      description: "One ` tick, `` two, */ and /* marks, a \\ and\ra lone return, \u202E reversed text.\n```"
    choice:
      description: "````text\n```\n````"
      oneOf:
        - { const: "[a]", description: "    indented from the start" }
        - { const: "<b>", description: "# Heading\n```rust,should_panic\n```" }
        - { const: "`c` https://example.com" }
    "[name] <tag> `": { type: string, default: "```\n[default] <value> https://example.com" }
output_schema:
  type: object
  title: "[Title] <b>"
  description: "1. Step\n\n       code in a list"
  properties: { done: { type: boolean } }
side_effects:
  reads_data: true
  writes_data: false
  creates_records: false
  updates_records: false
  deletes_records: false
  sends_external_messages: false
  charges_money: false
  refunds_money: false
  changes_permissions: false
  triggers_external_workflow: false
  irreversible: false
authorization: { permissions: [shape.read], tenant_scoped: false, requires_user_context: false }
policy: { approval_required: false }
lifecycle: { prepare: false, preview: false, approve: false, commit: false, verify: false, audit: false }
observability: { log_inputs: none, log_outputs: none }
