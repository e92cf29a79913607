//! Contexts and decision requests as files.

use std::collections::BTreeMap;
use std::path::Path;

use aicf_runtime::{
    Arguments, AutonomyTier, Catalog, Context, Decision, Fact, Operation, Options, Request, RiskTier,
};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::FileFormat;
use crate::Error;

/// Who is asking.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ContextFile {
    /// The caller's tier.
    #[schemars(with = "String", extend("enum" = AutonomyTier::NAMES))]
    autonomy_tier: AutonomyTier,
    /// A list of the caller's permissions.
    permissions: Vec<String>,
    /// The tenant's id, as a string.
    #[schemars(length(min = 1))]
    tenant_id: Option<String>,
    /// The user's id, as a string.
    #[schemars(length(min = 1))]
    user_id: Option<String>,
    /// The highest risk that the caller may take.
    #[schemars(with = "Option<String>", extend("enum" = RiskTier::NAMES))]
    risk_ceiling: Option<RiskTier>,
    /// One or more risk tiers, the only ones that the caller may take.
    #[schemars(with = "Option<Vec<String>>", length(min = 1), extend("items" = { "enum": RiskTier::NAMES }))]
    allowed_risk_tiers: Option<Vec<RiskTier>>,
}

impl From<ContextFile> for Context {
    fn from(file: ContextFile) -> Self {
        let mut context = Self::new(file.autonomy_tier)
            .permissions(file.permissions)
            .user(file.user_id.unwrap_or_default())
            .tenant(file.tenant_id.unwrap_or_default());
        if let Some(ceiling) = file.risk_ceiling {
            context = context.risk_ceiling(ceiling);
        }
        if let Some(tiers) = file.allowed_risk_tiers {
            context = context.allowed_risk_tiers(tiers);
        }
        context
    }
}

/// Reads a context file. `path` names it in diagnostics.
///
/// # Errors
///
/// If it is not JSON, or breaks the format.
pub fn parse_context(path: &Path, bytes: &[u8]) -> Result<Context, Error> {
    Ok(FileFormat::Context.parse::<ContextFile>(path, bytes)?.value.into())
}

/// A request for one decision.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct RequestFile {
    /// The capability that is asked for.
    #[schemars(length(min = 1))]
    capability_id: String,
    /// What is to be done with it.
    #[schemars(with = "String", extend("enum" = Operation::NAMES))]
    operation: Operation,
    /// The arguments.
    args: Option<Map<String, Value>>,
    /// Who is asking.
    context: ContextFile,
    /// Each fact under its rule's name: true, false, or an object with a value and a reason.
    #[serde(default)]
    #[schemars(schema_with = "facts")]
    facts: BTreeMap<String, Value>,
    /// Whether the request has been approved.
    approval: Option<ApprovalEntry>,
    /// The idempotency key.
    #[schemars(length(min = 1))]
    idempotency_key: Option<String>,
}

fn facts(_: &mut SchemaGenerator) -> Schema {
    let properties = serde_json::json!({ "value": { "type": "boolean" }, "reason": { "type": "string" } });
    json_schema!({
        "type": "object",
        "additionalProperties": { "type": ["object", "boolean"], "properties": properties, "required": ["value"], "additionalProperties": false },
    })
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ApprovalEntry {
    /// The reviewer's answer.
    approved: bool,
    /// The approval's id. Without one, the request does not count as approved.
    #[schemars(length(min = 1))]
    approval_id: Option<String>,
}

/// A decision request that was read from a file.
#[derive(Debug)]
pub struct DecisionRequest {
    capability_id: String,
    operation: Operation,
    context: Context,
    arguments: Option<Arguments<'static>>,
    facts: Vec<(String, Fact)>,
    approval_id: String,
    idempotency_key: String,
}

impl DecisionRequest {
    /// Reads a request file. `path` names it in diagnostics.
    ///
    /// # Errors
    ///
    /// If it is not JSON, or breaks the format.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let manifest = FileFormat::DecisionRequest.parse::<RequestFile>(path, bytes)?;
        let file = manifest.value;
        // Read from the file's own numbers, which a `Value` could round.
        let text = file.args.and(manifest.spot.get("args")).map(|args| args.json().to_text());
        let arguments = text.map(|text| Arguments::parse(&text).map(Arguments::into_owned)).transpose();
        let fact = |entry: &Value| {
            Fact::from(*entry.get("value").unwrap_or(entry) == true)
                .because(entry["reason"].as_str().unwrap_or_default())
        };
        Ok(Self {
            capability_id: file.capability_id,
            operation: file.operation,
            context: file.context.into(),
            arguments: arguments.map_err(|refusal| Error::Other(refusal.to_string()))?,
            facts: file.facts.into_iter().map(|(name, entry)| (name, fact(&entry))).collect(),
            approval_id: file
                .approval
                .filter(|approval| approval.approved)
                .and_then(|approval| approval.approval_id)
                .unwrap_or_default(),
            idempotency_key: file.idempotency_key.unwrap_or_default(),
        })
    }

    /// Decides the request.
    pub fn decide(&self, catalog: &Catalog, options: Options) -> Decision<'static> {
        let facts: Vec<_> = self.facts.iter().map(|(name, fact)| (name.as_str(), fact.clone())).collect();
        let request = Request::new(&self.capability_id, self.operation, &self.context)
            .options(options)
            .facts(&facts)
            .approved(&self.approval_id)
            .idempotency_key(&self.idempotency_key);
        catalog
            .decide(&self.arguments.as_ref().map_or(request, |arguments| request.arguments(arguments)))
            .into_owned()
    }
}
