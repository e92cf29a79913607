//! A bundle's `aicf.yaml`.

use std::collections::BTreeMap;

use aicf_core::tables::Provider;
use aicf_core::text::named_enum;
use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Allow, InFile, constants, named_schemas, variables};

/// The options of a bundle, which the build script, the macro and the command line all follow.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct BundleOptions {
    /// What each tool name starts with: nothing, or a letter and up to 31 letters, digits and underscores.
    /// The default is aicf_.
    #[schemars(regex(pattern = r"^([a-zA-Z][a-zA-Z0-9_]{0,31})?$"))]
    pub name_prefix: String,
    /// The providers to make descriptors for. The default is all of them.
    #[schemars(with = "Vec<String>", extend("items" = { "enum": Provider::NAMES }))]
    pub providers: Vec<Provider>,
    /// The path, relative to this file, of a minijinja template for tool descriptions.
    #[schemars(length(min = 1))]
    pub description_template: Option<String>,
    /// How many tools of one request Anthropic may get in strict mode, from 0 to 20. The default is 5.
    #[schemars(range(min = 0, max = 20))]
    pub anthropic_strict_tools: u32,
    /// Whether to withhold a tool from a provider whose schema format cannot express one of the tool's
    /// constraints, so that the constraint could only be described in words.
    pub exact_schemas: bool,
    /// Whether the host keeps a journal: an inbox for approvals, protection against repeated calls, and an audit trail.
    pub journal: bool,
    /// A longer output is shortened for the model, in bytes of JSON.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub max_result_bytes: Option<u32>,
    /// Whether warnings fail the build.
    pub deny_warnings: bool,
    /// More derives for the generated types, as paths such as PartialOrd or ::schemars::JsonSchema.
    #[schemars(inner(regex(pattern = r"^(::)?[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*$")))]
    pub derives: Vec<String>,
    /// What happens to a member that an object's schema allows but does not declare: `refuse`, which is the
    /// default, or `keep`, which puts it in the generated struct's `extra` field.
    #[schemars(with = "String", extend("enum" = UnknownArguments::NAMES))]
    pub unknown_arguments: UnknownArguments,
    /// The caller's attributes: a JSON Schema under each name. Conditions read caller.NAME.
    #[schemars(schema_with = "named_schemas")]
    caller: InFile,
    /// Data under each name, such as a limit, a list or a table. Conditions read `constants.NAME`.
    #[schemars(schema_with = "constants")]
    constants: InFile,
    /// An expression under each name, which may read those above it. Conditions read `variables.NAME`.
    #[schemars(schema_with = "variables")]
    variables: InFile,
    /// Default values, key by key, for manifests that have no `schema_version`. Permissions given here are
    /// added to each such manifest's own.
    #[schemars(extend("additionalProperties" = false))]
    pub defaults: serde_json::Map<String, serde_json::Value>,
    /// Rust types of your own, in place of generated ones.
    #[schemars(with = "Option<Types>")]
    types: InFile,
    /// The codes of lints and warnings not to give for any file.
    pub allow: Allow,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "it is read from the file, which keeps each entry's place")]
struct Types {
    /// The Rust type to use for each `format`, as in `uuid: uuid::Uuid`.
    formats: Option<BTreeMap<String, String>>,
    /// The Rust type to use for each shared schema. A key is a reference relative to this file, such as
    /// `schemas/common.yaml#/$defs/CustomerId`.
    schemas: Option<BTreeMap<String, String>>,
}

named_enum! {
    pub enum UnknownArguments {
        Refuse = "refuse",
        Keep = "keep",
    }
}

impl Default for BundleOptions {
    fn default() -> Self {
        Self {
            name_prefix: "aicf_".to_owned(),
            providers: Provider::ALL.to_vec(),
            description_template: None,
            // Anthropic allows 20 strict tools, but it also has an unpublished limit on the size of the
            // grammar that it compiles from their schemas, and 7 tools can exceed that.
            anthropic_strict_tools: 5,
            exact_schemas: false,
            journal: false,
            max_result_bytes: None,
            deny_warnings: false,
            derives: Vec::new(),
            unknown_arguments: UnknownArguments::Refuse,
            caller: None,
            constants: None,
            variables: None,
            defaults: serde_json::Map::new(),
            types: None,
            allow: Allow::default(),
        }
    }
}
