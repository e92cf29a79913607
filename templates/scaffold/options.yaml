# yaml-language-server: $schema=.schemas/options.json
# The build script, the macro and the command line all follow these options.

# Keep waiting calls in an inbox, and run a repeated call once. The host then needs the crate aicf-journal.
journal: true
# A longer output is shortened for the model.
max_result_bytes: 100000
# What each tool name starts with.
name_prefix: aicf_
# Whether warnings fail the build.
deny_warnings: false
# The providers to make descriptors for. Fewer make a smaller binary; the default is all.
# providers: [openai, anthropic, mcp]
# What short manifests get where they leave it out.
# defaults: { observability: { log_inputs: redacted } }
# Rust types of your own.
# types: { formats: { uuid: uuid::Uuid } }
