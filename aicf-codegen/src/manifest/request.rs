//! Contexts and decision requests as files.

use aicf_core::json::Json;
use aicf_core::tables::{AutonomyTier, Operation, RiskTier};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::common::InFile;

/// Who is asking.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ContextFile {
    /// The caller's autonomy tier.
    #[schemars(with = "String", extend("enum" = AutonomyTier::NAMES))]
    pub autonomy_tier: AutonomyTier,
    /// A list of the caller's permissions.
    pub permissions: Vec<String>,
    /// The tenant's id, as a string.
    #[schemars(length(min = 1))]
    pub tenant_id: Option<String>,
    /// The user's id, as a string.
    #[schemars(length(min = 1))]
    pub user_id: Option<String>,
    /// The conversation's id, as a string.
    #[schemars(length(min = 1))]
    pub conversation_id: Option<String>,
    /// The values of the attributes that aicf.yaml declares under caller.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub attributes: InFile,
    /// What the user has written in this conversation.
    #[serde(default)]
    pub said: Vec<String>,
    /// The highest risk that the caller may take.
    #[schemars(with = "Option<String>", extend("enum" = RiskTier::NAMES))]
    pub risk_ceiling: Option<RiskTier>,
    /// One or more risk tiers, the only ones that the caller may take.
    #[schemars(with = "Option<Vec<String>>", length(min = 1), extend("items" = { "enum": RiskTier::NAMES }))]
    pub allowed_risk_tiers: Option<Vec<RiskTier>>,
}

/// A request for one decision.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct RequestFile {
    /// The capability that is asked for.
    #[schemars(length(min = 1))]
    pub capability_id: String,
    /// The operation that is asked of the capability.
    #[schemars(with = "String", extend("enum" = Operation::NAMES))]
    pub operation: Operation,
    /// The arguments.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub args: InFile,
    /// Who is asking.
    pub context: ContextFile,
    /// The facts, by name. A rule's boolean fact goes under the rule's name, as `true`, `false`, or an object
    /// with a `value` and a `reason`. A fact that is declared under `facts` is given as its plain value.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub facts: InFile,
    /// Whether the request has been approved.
    pub approval: Option<ApprovalEntry>,
    /// The idempotency key.
    #[schemars(length(min = 1))]
    pub idempotency_key: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ApprovalEntry {
    /// The reviewer's answer.
    pub approved: bool,
    /// The approval's id. Without one, the request does not count as approved.
    #[schemars(length(min = 1))]
    pub approval_id: Option<String>,
}

/// A boolean fact and its reason: `true`, `false`, or an object with a `value` and perhaps a `reason`.
pub fn flag_of(fact: Json<'_>) -> Option<(bool, &str)> {
    let is_known = |(key, value): (Json<'_>, Json<'_>)| {
        key.text() == "value" || key.text() == "reason" && value.as_str().is_some()
    };
    let holds = fact.get("value").unwrap_or(fact).as_bool()?;
    fact.members().all(is_known).then(|| (holds, fact.get("reason").map_or("", Json::text)))
}
