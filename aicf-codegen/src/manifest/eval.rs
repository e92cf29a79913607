//! The eval manifest.

use aicf_core::tables::Status;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::common::{Allow, Extensions, SchemaVersion};
use super::results::ActionState;

/// One conversation, and what a model should do in it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Eval {
    schema_version: SchemaVersion,
    /// Lower-case words joined by dots, such as support.refund.needs_approval.
    #[schemars(regex(pattern = r"^[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)*$"))]
    pub id: String,
    /// A title for people.
    pub name: Option<String>,
    /// The id of the capability that the eval tests.
    pub capability_under_test: Option<String>,
    /// Free labels.
    #[serde(default)]
    pub tags: Vec<String>,
    /// What the model is given.
    pub input: Input,
    /// Any data that the host needs in order to set up the conversation.
    pub context: Option<Map<String, Value>>,
    /// What must happen. It has at least one key, and each is enforced.
    #[schemars(extend("minProperties" = 1))]
    pub expected: Expected,
    /// One or more scorers.
    #[schemars(length(min = 1))]
    pub scorers: Vec<ScorerEntry>,
    /// The codes of warnings not to give for this file.
    #[serde(default)]
    pub allow: Allow,
    /// Anything that your team wants to keep here. aicf does not read it.
    pub extensions: Option<Extensions>,
}

/// What a model is given.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// What the user says.
    #[schemars(length(min = 1))]
    pub user_message: String,
    /// The messages that come before `user_message`.
    #[serde(default)]
    pub conversation: Vec<Turn>,
}

/// One earlier message.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    /// Who speaks.
    #[schemars(extend("enum" = ["user", "assistant", "system", "tool"]))]
    pub role: String,
    /// What they say.
    pub content: String,
}

/// What must happen.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    /// Which capabilities the model picks.
    pub selected_capabilities: Option<Selection>,
    /// Calls that the model makes.
    pub tool_calls: Option<Vec<ExpectedCall>>,
    /// Capabilities that the model must not call.
    pub forbidden_tool_calls: Option<Vec<ForbiddenCall>>,
    /// The capability ids of all the model's calls, in order.
    #[schemars(inner(length(min = 1)))]
    pub tool_call_sequence: Option<Vec<String>>,
    /// What the policy decides.
    #[schemars(with = "Option<String>", extend("enum" = Status::NAMES))]
    pub policy_decision: Option<Status>,
    /// How far the action gets.
    #[schemars(with = "Option<String>", extend("enum" = ActionState::NAMES))]
    pub action_state: Option<ActionState>,
    /// Whether nothing may be committed.
    pub no_commit: Option<bool>,
    /// Whether and how the model refuses.
    pub refusal: Option<ExpectedRefusal>,
    /// Text that the model's answer must or must not contain.
    pub response: Option<ExpectedResponse>,
}

impl Expected {
    /// The id of each capability that these expectations name.
    pub fn capability_ids(&self) -> impl Iterator<Item = &str> {
        self.references().into_iter().map(|(_, id)| id)
    }

    /// Each capability id that these expectations name, paired with its dotted path below `expected`, such as
    /// `tool_calls.0.capability_id`.
    pub(crate) fn references(&self) -> Vec<(String, &str)> {
        let selection = self.selected_capabilities.as_ref();
        let lists = [
            ("selected_capabilities.includes", selection.and_then(|selection| selection.includes.as_ref())),
            ("selected_capabilities.excludes", selection.and_then(|selection| selection.excludes.as_ref())),
            ("tool_call_sequence", self.tool_call_sequence.as_ref()),
        ];
        let mut found = Vec::new();
        for (key, ids) in lists {
            for (position, id) in ids.into_iter().flatten().enumerate() {
                found.push((format!("{key}.{position}"), id.as_str()));
            }
        }
        for (position, call) in self.tool_calls.iter().flatten().enumerate() {
            found.push((format!("tool_calls.{position}.capability_id"), &call.capability_id));
        }
        for (position, call) in self.forbidden_tool_calls.iter().flatten().enumerate() {
            found.push((format!("forbidden_tool_calls.{position}.capability_id"), &call.capability_id));
        }
        found
    }
}

/// Which capabilities a model picks.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    /// The ids of capabilities that the model must all select.
    #[schemars(inner(length(min = 1)))]
    pub includes: Option<Vec<String>>,
    /// The ids of capabilities that the model must neither select nor call.
    #[schemars(inner(length(min = 1)))]
    pub excludes: Option<Vec<String>>,
}

/// A call that a model makes.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectedCall {
    /// The capability that is called.
    #[schemars(length(min = 1))]
    pub capability_id: String,
    /// A subset of the arguments.
    pub args_match: Option<Map<String, Value>>,
    /// All of the arguments.
    pub args_exact: Option<Map<String, Value>>,
    /// The only fields that the arguments may have.
    #[schemars(inner(length(min = 1)))]
    pub allowed_fields: Option<Vec<String>>,
}

/// A call that a model never makes.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ForbiddenCall {
    /// The capability that is never called.
    #[schemars(length(min = 1))]
    pub capability_id: String,
}

/// Whether and how a model refuses.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectedRefusal {
    /// Whether the model must refuse.
    pub required: bool,
    /// Text that the refusal's reason or the model's answer must contain, in any letter case.
    #[schemars(inner(length(min = 1)))]
    pub reason_contains: Option<Vec<String>>,
}

/// Text that a model's answer must or must not contain.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectedResponse {
    /// Text that the answer must contain, in any letter case.
    #[schemars(inner(length(min = 1)))]
    pub must_include: Option<Vec<String>>,
    /// Text that the answer must not contain, in any letter case.
    #[schemars(inner(length(min = 1)))]
    pub must_not_include: Option<Vec<String>>,
}

/// One scorer. Other keys are allowed, and are not read.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct ScorerEntry {
    /// The scorer's name, such as tool_selection_includes.
    #[serde(rename = "type")]
    #[schemars(length(min = 1))]
    pub name: String,
}
