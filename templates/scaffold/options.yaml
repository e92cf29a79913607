# yaml-language-server: $schema=.schemas/options.json
# The build script, the macro and the command line all follow these options.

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
