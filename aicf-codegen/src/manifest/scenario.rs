//! A file of scenarios.

use aicf_core::tables::AutonomyTier;
use aicf_core::text::named_enum;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::common::{Allow, InFile};
use super::request::ContextFile;

/// Tests of the policy, which need no model and no handler.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(extend("patternProperties" = { "^x-": { "description": "A place for YAML anchors. aicf does not read it." } }, "additionalProperties" = false))]
pub struct ScenarioFile {
    /// Who is asking, in each scenario of this file.
    #[serde(default)]
    #[schemars(schema_with = "context_changes")]
    pub context: InFile,
    /// Facts for each step whose tool has them.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub facts: InFile,
    /// The scenarios. Each starts with no history and no pending call.
    #[schemars(with = "Vec<Scenario>", required)]
    pub scenarios: InFile,
    /// The codes of lints and warnings not to give for this file.
    #[serde(default)]
    pub allow: Allow,
}

/// Some calls and reviews, and what should come of each.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// A name that says what the scenario shows.
    #[schemars(length(min = 1))]
    pub name: String,
    /// Who is asking. Its keys replace those of the file's context.
    #[serde(default)]
    #[schemars(schema_with = "context_changes")]
    pub context: InFile,
    /// Facts for each step whose tool has them. Each replaces the file's fact of that name.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub facts: InFile,
    /// The time of the first step, as in 2027-01-02T10:00:00Z. The default is 2000-01-01T00:00:00Z.
    #[schemars(extend("format" = "date-time"))]
    pub now: Option<String>,
    /// One or more steps.
    #[schemars(with = "Vec<Step>", required, length(min = 1))]
    pub steps: InFile,
}

/// A call, a review, or an operator's action.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The id of the capability that a model calls.
    pub call: Option<String>,
    /// Who calls: model, which is the default, or application.
    #[serde(rename = "as")]
    #[schemars(with = "Option<String>", extend("enum" = Caller::NAMES))]
    pub caller: Option<Caller>,
    /// The number, counted from 1, of the earlier step whose call the reviewer approves.
    #[schemars(range(max = 1_000_000))]
    pub approve: Option<usize>,
    /// The number of the earlier step whose call the reviewer rejects.
    #[schemars(range(max = 1_000_000))]
    pub reject: Option<usize>,
    /// The number of the earlier step whose call's grants are revoked.
    #[schemars(range(max = 1_000_000))]
    pub revoke: Option<usize>,
    /// The number of the earlier step whose call has an unknown outcome, which an operator settles.
    #[schemars(range(max = 1_000_000))]
    pub settle: Option<usize>,
    /// Whether the call that is settled did run.
    pub ran: Option<bool>,
    /// Whether the reviewer also asks not to be asked again.
    #[serde(default)]
    pub remember: bool,
    /// Who reviews.
    pub reviewer: Option<Reviewer>,
    /// What the model is told of a rejection.
    pub note: Option<String>,
    /// The call's arguments. In an approval, the complete new arguments of an amendment.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub args: InFile,
    /// The facts, by name. Each replaces the scenario's or the file's. One that none of them gives is absent.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub facts: InFile,
    /// What the handler returns. If this is left out, the handler succeeds and no output is validated.
    #[serde(default)]
    #[schemars(with = "Value")]
    pub output: InFile,
    /// How the handler ends, if it does not succeed.
    #[schemars(with = "Option<String>", extend("enum" = HandlerEnd::NAMES))]
    pub handler: Option<HandlerEnd>,
    /// Keys that replace those of the scenario's context for this step. Null removes one.
    #[serde(default)]
    #[schemars(schema_with = "context_changes")]
    pub context: InFile,
    /// A duration that passes before the step, such as 1h30m.
    pub wait: Option<String>,
    /// The time of the step, in place of `wait`. It cannot be before that of the last step.
    #[schemars(extend("format" = "date-time"))]
    pub now: Option<String>,
    /// How the step should end. If this is left out, a call must complete and a review must not be refused.
    #[schemars(with = "Option<String>", extend("enum" = StepOutcome::NAMES))]
    pub expect: Option<StepOutcome>,
    /// The names of exactly the rules that should deny the call or, if it is not denied, make it wait for
    /// approval. Their order does not matter.
    pub rules: Option<Vec<String>>,
    /// The names of exactly the rules that should be undecided. By default there must be none.
    #[serde(default)]
    pub undecided: Vec<String>,
    /// The names of exactly the shadow rules that would have acted.
    pub shadow: Option<Vec<String>>,
    /// Codes that must be among the reasons, such as missing_permission.
    #[serde(default)]
    pub reasons: Vec<String>,
    /// Texts that the model's result must have.
    #[serde(default)]
    pub told: Vec<String>,
    /// Texts that the model's result must not have.
    #[serde(default)]
    pub untold: Vec<String>,
}

/// The schema of a `context` here: any key of a context may be left out, and any but `autonomyTier` may be
/// null.
fn context_changes(generator: &mut SchemaGenerator) -> Schema {
    let mut context = generator.subschema_for::<ContextFile>();
    context.remove("required");
    for (key, schema) in context.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        if key != "autonomyTier" {
            *schema = json!({ "anyOf": [schema.take(), { "type": "null" }] });
        }
    }
    context
}

fn text_or_null(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [{ "type": "string" }, { "type": "null" }] })
}

/// A person who reviews.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Reviewer {
    /// The reviewer's user id.
    pub user_id: Option<String>,
    /// The reviewer's tenant. The default is that of the call, and null gives none.
    #[serde(default)]
    #[schemars(schema_with = "text_or_null")]
    pub tenant_id: Option<String>,
    /// The reviewer's permissions.
    #[serde(default)]
    pub permissions: Vec<String>,
    /// Accepted so that a caller's context can be reused here. It has no effect on a review.
    #[schemars(with = "Option<String>", extend("enum" = AutonomyTier::NAMES))]
    pub autonomy_tier: Option<AutonomyTier>,
    /// Accepted so that a caller's context can be reused here. It has no effect on a review.
    pub conversation_id: Option<String>,
}

named_enum! {
    pub enum Caller {
        Model = "model",
        Application = "application",
    }
}

named_enum! {
    pub enum HandlerEnd {
        Fails = "fails",
        FailsWithoutEffect = "fails_without_effect",
        Running = "running",
        Crashes = "crashes",
    }
}

impl Step {
    /// The key and the number of the earlier step that this one is about, if it makes no call.
    pub fn references(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let keyed = [
            ("approve", self.approve),
            ("reject", self.reject),
            ("revoke", self.revoke),
            ("settle", self.settle),
        ];
        keyed.into_iter().filter_map(|(key, number)| Some((key, number?)))
    }
}

named_enum! {
    /// How a step of a scenario ends.
    pub enum StepOutcome {
        Completed = "completed",
        Pending = "pending",
        Denied = "denied",
        /// The arguments are not valid.
        Refused = "refused",
        /// The model was not offered the tool.
        NotOffered = "not_offered",
        Failed = "failed",
        InvalidOutput = "invalid_output",
        /// The handler has started, and does not end.
        Running = "running",
        /// The handler crashed, so the call may have run.
        Unknown = "unknown",
        /// The review did not count, and the call stays as it was.
        ReviewRefused = "review_refused",
    }
}
