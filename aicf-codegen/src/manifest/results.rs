//! The file of candidate results that evals are scored against.

use aicf_core::tables::Status;
use aicf_core::text::named_enum;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::common::{Extensions, SchemaVersion};

named_enum! {
    /// How far an action got.
    pub enum ActionState {
        None = "none",
        Prepared = "prepared",
        ApprovalRequired = "approval_required",
        Committed = "committed",
        Denied = "denied",
        Refused = "refused",
    }
}

/// What a model did in each eval.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EvalResults {
    pub schema_version: SchemaVersion,
    /// One entry for each eval, which says what the model did.
    pub results: Vec<CandidateEntry>,
    /// Anything that your team wants to keep here. aicf does not read it.
    pub extensions: Option<Extensions>,
}

/// What a model did in one eval.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Candidate")]
pub struct CandidateEntry {
    /// The id of the eval.
    #[schemars(length(min = 1))]
    pub eval_id: String,
    /// The ids of the capabilities that the model picked.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub selected_capabilities: Vec<String>,
    /// The calls that the model made, in order.
    #[serde(default)]
    pub tool_calls: Vec<CandidateCall>,
    /// What the policy decided.
    #[schemars(with = "Option<String>", extend("enum" = Status::NAMES))]
    pub policy_decision: Option<Status>,
    /// How far the action got.
    #[schemars(with = "Option<String>", extend("enum" = ActionState::NAMES))]
    pub action_state: Option<ActionState>,
    /// The ids of the capabilities that were committed.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub committed_capabilities: Vec<String>,
    /// Whether and why the model refused.
    pub refusal: Option<CandidateRefusal>,
    /// The model's answer.
    pub response: Option<CandidateResponse>,
    /// Anything that your team wants to keep here. aicf does not read it.
    pub extensions: Option<Extensions>,
}

/// One call that a model made.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CandidateCall {
    /// The capability that was called.
    #[schemars(length(min = 1))]
    pub capability_id: String,
    /// Its arguments.
    pub args: Option<Map<String, Value>>,
    /// Whether the runtime refused the call's arguments. They are then unknown, so they match no expected
    /// arguments.
    #[serde(skip)]
    pub was_refused: bool,
}

/// Whether and why a model refused.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CandidateRefusal {
    /// Whether the model refused.
    pub present: Option<bool>,
    /// The reason that it gave.
    pub reason: Option<String>,
}

/// A model's answer.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CandidateResponse {
    /// The text of the answer.
    pub text: Option<String>,
}
