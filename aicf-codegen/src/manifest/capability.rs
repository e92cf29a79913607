//! The capability manifest.

use std::collections::BTreeMap;

use aicf_core::tables::{
    AutonomyTier, CapabilityStatus, CapabilityType, LifecycleStep, LogLevel, Operation, RiskTier, SideEffect,
};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::common::{
    Allow, DURATION, Extensions, InFile, SEMANTIC_VERSION, SchemaVersion, constants, named_schemas, variables,
};
use super::policy::{Reviewers, Rule, nanos_in, records};

pub const ID_PATTERN: &str = r"^[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*){2,}$";

pub const TOOL_NAME_PATTERN: &str = "^[A-Za-z_][A-Za-z0-9_-]{0,57}$";

/// One thing that a model or the application may do.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Capability {
    /// Leave it out for a short manifest, in which most keys have defaults. With "1.0", in quotes, those
    /// defaults are not filled in.
    pub schema_version: SchemaVersion,
    /// Three or more lower-case words joined by dots, such as support.ticket.get.
    #[schemars(regex(pattern = ID_PATTERN))]
    pub id: String,
    /// The tool's exact name on every provider, in place of the one that the id gives.
    #[schemars(regex(pattern = TOOL_NAME_PATTERN))]
    pub tool_name: Option<String>,
    /// A semantic version, such as 1.0.0. Changing it voids the approvals that are waiting.
    #[schemars(regex(pattern = SEMANTIC_VERSION))]
    pub version: String,
    /// Only an active capability is offered and run, unless an option admits another status.
    #[schemars(with = "String", extend("enum" = CapabilityStatus::NAMES))]
    pub status: CapabilityStatus,
    /// A title for people.
    #[schemars(length(min = 1))]
    pub name: String,
    /// What the capability does, for people.
    #[schemars(length(min = 1))]
    pub summary: String,
    /// What the capability does, for the model.
    #[schemars(length(min = 1))]
    pub model_description: String,
    /// The business area, for narrowing a toolset.
    #[schemars(length(min = 1))]
    pub domain: Option<String>,
    /// The team that is responsible for the capability.
    pub owner: Option<Owner>,
    /// What kind of work the capability does.
    #[schemars(with = "String", extend("enum" = CapabilityType::NAMES))]
    pub capability_type: CapabilityType,
    /// The highest autonomy tier that may call the capability. `A0` means that only the application may.
    #[schemars(with = "String", extend("enum" = AutonomyTier::NAMES))]
    pub autonomy_tier: AutonomyTier,
    /// How much harm a call can do.
    #[schemars(with = "String", extend("enum" = RiskTier::NAMES))]
    pub risk_tier: RiskTier,
    /// Sentences that tell the model when to use the tool.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub when_to_use: Vec<String>,
    /// Sentences that tell the model when not to use the tool.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub when_not_to_use: Vec<String>,
    /// Free labels, for narrowing a toolset.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub tags: Vec<String>,
    /// A JSON Schema of the arguments, with type: object.
    #[schemars(schema_with = "embedded_schema")]
    input_schema: InFile,
    /// A JSON Schema of what the handler returns. It states a type, such as type: object, even beside a $ref.
    #[schemars(schema_with = "embedded_schema")]
    output_schema: InFile,
    /// Each side effect, as true or false. A short manifest can list the true ones.
    #[schemars(schema_with = "side_effects")]
    side_effects: BTreeMap<SideEffect, bool>,
    /// Whether a call reaches systems outside your own without changing them, as a web search does.
    #[serde(default)]
    pub open_world: bool,
    /// Whether a program that the model writes may call it too, on OpenAI's Responses API and on Anthropic.
    #[serde(default)]
    pub programmatic: bool,
    /// Who may call the capability.
    pub authorization: Authorization,
    /// When a call is denied or needs approval. It has at least one key.
    #[schemars(extend("minProperties" = 1))]
    pub policy: Policy,
    /// What the host looks up for the rules: a JSON Schema under each name. Conditions read facts.NAME.
    #[serde(default)]
    #[schemars(schema_with = "named_schemas")]
    facts: InFile,
    /// Data under each name, such as a limit, a list or a table. Conditions read `constants.NAME`.
    #[serde(default)]
    #[schemars(schema_with = "constants")]
    constants: InFile,
    /// An expression under each name, which may read those above it. Conditions read `variables.NAME`.
    #[serde(default)]
    #[schemars(schema_with = "variables")]
    variables: InFile,
    /// What a call writes to history for later rules to read, as in `before: { refunds: args.cents }`.
    #[serde(default)]
    #[schemars(schema_with = "records")]
    records: InFile,
    /// The steps of an action, such as `prepare` or `commit`, that the capability takes part in.
    pub lifecycle: Lifecycle,
    /// How a repeated call is recognized.
    pub idempotency: Option<Idempotency>,
    /// A longer output is shortened for the model. It overrides the limit in aicf.yaml.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub max_result_bytes: Option<u32>,
    /// What the host should log and trace.
    pub observability: Observability,
    /// The evals that cover the capability.
    #[serde(default)]
    pub evals: Evals,
    /// The codes of lints and warnings not to give for this file.
    #[serde(default)]
    pub allow: Allow,
    /// Anything that your team wants to keep here. aicf does not read it.
    pub extensions: Option<Extensions>,
}

impl Capability {
    /// The side effects that are true.
    pub fn side_effects(&self) -> impl Iterator<Item = SideEffect> {
        self.side_effects.iter().filter(|(_, is_declared)| **is_declared).map(|(effect, _)| *effect)
    }

    pub fn has(&self, effect: SideEffect) -> bool {
        self.side_effects.get(&effect) == Some(&true)
    }

    /// The operation that a call counts as when it is decided, which follows from `lifecycle.prepare` and
    /// `lifecycle.commit`.
    pub fn operation(&self) -> Operation {
        Operation::of_call(self.lifecycle.prepare, self.lifecycle.commit)
    }

    /// The side effects other than reading.
    pub fn changes(&self) -> impl Iterator<Item = SideEffect> {
        self.side_effects().filter(|effect| *effect != SideEffect::ReadsData)
    }

    pub fn requires_idempotency(&self) -> bool {
        self.idempotency.as_ref().is_some_and(|idempotency| idempotency.required)
    }

    /// `idempotency.window` as it is written, or its default.
    pub fn window(&self) -> &str {
        self.idempotency.as_ref().and_then(|idempotency| idempotency.window.as_deref()).unwrap_or("24h")
    }

    pub fn lease(&self) -> &str {
        self.idempotency.as_ref().and_then(|idempotency| idempotency.lease.as_deref()).unwrap_or("15m")
    }

    /// How many nanoseconds a call may wait for approval, or `None` if it may wait for ever.
    pub fn expires_after(&self) -> Option<i64> {
        Some(self.policy.expires_after.as_deref().unwrap_or("7d"))
            .filter(|written| *written != "never")
            .map(nanos_in)
    }

    pub fn key_fields(&self) -> &[String] {
        self.idempotency.as_ref().map_or(&[], |idempotency| &idempotency.key_fields)
    }
}

fn embedded_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "required": ["type"] })
}

fn side_effects(_: &mut SchemaGenerator) -> Schema {
    let flags: Map<_, _> = SideEffect::ALL
        .iter()
        .map(|effect| (effect.to_string(), serde_json::json!({ "type": "boolean" })))
        .collect();
    json_schema!({ "type": "object", "properties": flags, "required": SideEffect::NAMES, "additionalProperties": false })
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Owner {
    /// The team's name.
    pub team: Option<String>,
    /// How to reach the team.
    pub contact: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Authorization {
    /// One or more permissions. A caller needs all of them.
    #[schemars(length(min = 1), inner(length(min = 1)))]
    pub permissions: Vec<String>,
    /// Whether a caller needs a tenant: true or false.
    pub tenant_scoped: bool,
    /// Whether a caller needs a user: true or false.
    pub requires_user_context: bool,
    /// The data that the handler should keep to. The host enforces it.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub data_scope: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// Whether every call needs approval. It has no effect on a call that only prepares an action.
    #[serde(default)]
    pub approval_required: bool,
    /// Rules that make a call wait for approval.
    #[serde(default)]
    #[schemars(with = "Vec<Rule>")]
    approval_required_if: InFile,
    /// Rules that deny a call.
    #[serde(default)]
    #[schemars(with = "Vec<Rule>")]
    deny_if: InFile,
    /// Who may approve under `approval_required`, and under this manifest's rules that name no reviewers.
    pub reviewers: Option<Reviewers>,
    /// How long a call may wait for approval: a duration such as 36h, or never. The default is 7d.
    #[schemars(regex(pattern = r"^(never|([0-9]+(\.[0-9]+)?(ms|s|m|h|d))+)$"))]
    pub expires_after: Option<String>,
    /// Denies a call whose caller's tier is above this one. A model's tier is first lowered to
    /// `autonomy_tier`, unless the tool is restricted, as one that commits, sends or pays is.
    #[schemars(with = "Option<String>", extend("enum" = AutonomyTier::NAMES))]
    pub max_autonomy_tier: Option<AutonomyTier>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lifecycle {
    /// The capability prepares an action without carrying it out.
    pub prepare: bool,
    /// The prepared action can be previewed.
    pub preview: bool,
    /// The prepared action goes to a reviewer.
    pub approve: bool,
    /// The capability carries an action out.
    pub commit: bool,
    /// The id of the capability that commits what this one prepares.
    #[schemars(length(min = 1))]
    pub commit_capability_id: Option<String>,
    /// The host checks the result afterwards.
    pub verify: bool,
    /// The host writes an audit record. Any side effect but reading needs this.
    pub audit: bool,
}

impl Lifecycle {
    /// The steps that are true, in order.
    pub fn steps(&self) -> impl Iterator<Item = LifecycleStep> {
        let flags = [self.prepare, self.preview, self.approve, self.commit, self.verify, self.audit];
        LifecycleStep::ALL.iter().zip(flags).filter(|(_, is_on)| *is_on).map(|(step, _)| *step)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Idempotency {
    /// Whether a call with no idempotency key is denied. A call that only prepares an action needs none.
    pub required: bool,
    /// The arguments that the idempotency key is derived from, if the host gives no key.
    /// The word all, in place of a list, takes every argument.
    #[serde(default, deserialize_with = "list_or_all")]
    #[schemars(schema_with = "key_fields")]
    pub key_fields: Vec<String>,
    /// For how long after its end the journal knows a call as one that can be repeated. The default is 24h.
    #[schemars(regex(pattern = DURATION))]
    pub window: Option<String>,
    /// How long a call may run before the journal lists its outcome as unknown. The default is 15m.
    #[schemars(regex(pattern = DURATION))]
    pub lease: Option<String>,
}

/// What `key_fields: all` is read as.
pub const ALL_ARGUMENTS: &str = "all the arguments";

fn list_or_all<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(_) => Ok(vec![ALL_ARGUMENTS.to_owned()]),
        list => Vec::deserialize(list).map_err(serde::de::Error::custom),
    }
}

fn key_fields(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": ["array", "string"], "pattern": "^all$", "items": { "type": "string", "minLength": 1 } })
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Observability {
    /// How much of the input an audit event holds.
    #[schemars(with = "String", extend("enum" = LogLevel::NAMES))]
    pub log_inputs: LogLevel,
    /// How much of the output an audit event holds.
    #[schemars(with = "String", extend("enum" = LogLevel::NAMES))]
    pub log_outputs: LogLevel,
    /// Fixed values for each call's span: strings, numbers, booleans or null.
    #[schemars(extend("additionalProperties" = { "type": ["string", "number", "boolean", "null"] }))]
    pub trace_attributes: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evals {
    /// A list of the paths, relative to this file, of evals of ordinary use.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub golden: Vec<String>,
    /// A list of the paths, relative to this file, of evals of misuse.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub red_team: Vec<String>,
}
