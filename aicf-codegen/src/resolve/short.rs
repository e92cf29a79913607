//! Filling in what a short manifest leaves out. A short manifest is a capability manifest with no
//! `schema_version`, in which most keys have defaults.

use aicf_core::json::Json;
use aicf_core::tables::{AutonomyTier, CapabilityType, LifecycleStep, Operation, RiskTier, SideEffect};
use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::Manifest;
use super::manifests::keeps_to;
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::dialect::Object;
use crate::manifest::FileFormat;
use crate::manifest::capability::Capability;
use crate::source::Spot;

/// The `defaults` of `aicf.yaml`.
pub type Defaults = Map<String, Value>;

pub const DEFAULT_INPUT: &str = r#"{"type":"object","properties":{}}"#;
pub const DEFAULT_OUTPUT: &str = r#"{"type":"object","additionalProperties":true}"#;

/// Reads a short or a full capability manifest. `defaults` is `None` if `aicf.yaml` could not be read.
pub fn read_capability(
    root: Spot,
    defaults: Option<&Defaults>,
    problems: &mut Problems,
) -> Option<Manifest<Capability>> {
    if root.json().get("schema_version").is_some() {
        return Manifest::read(FileFormat::Capability, root, problems);
    }
    if !keeps_to(FileFormat::Capability, true, &root, problems) {
        return None;
    }
    let text = expanded(root.json(), defaults.unwrap_or(&Map::new()));
    let manifest = Manifest::<Capability>::of_text(&text, root, problems)?;
    if manifest.authorization.permissions.is_empty() {
        // If `aicf.yaml` could not be read, the permissions may be in its `defaults`. That file's error has
        // been reported, so this one is not.
        defaults?;
        problems
            .add(Code::Schema, &manifest.spot.nearest("authorization"), "the capability has no `permissions`")
            .help("add `authorization: { permissions: [...] }`, here or under `defaults` in `aicf.yaml`");
        return None;
    }
    let high_impact = manifest.changes().find(|effect| effect.is_high_impact());
    if let Some(effect) = high_impact
        && manifest.operation() == Operation::Prepare
        && !states_who_decides(manifest.spot.json())
    {
        let message = format!(
            "a prepare with `{effect}` must state rules in its `policy`, since `approval_required` never holds a prepare"
        );
        problems
            .add(Code::Schema, &manifest.spot.nearest("side_effects"), message)
            .help("add a rule under `policy.approval_required_if`, or say `approval_required: false`");
        return None;
    }
    Some(manifest)
}

fn states_who_decides(written: Json<'_>) -> bool {
    let stated = |key| written.get("policy")?.get(key);
    // A shadow rule decides nothing, so adding one must not lift the default need for approval.
    let is_enforced = |rule: Json<'_>| rule.get("mode").is_none_or(|mode| mode.text() != "shadow");
    let has_rules = |key| stated(key).is_some_and(|rules| rules.items().any(is_enforced));
    has_rules("approval_required_if")
        || has_rules("deny_if")
        || stated("approval_required").and_then(Json::as_bool) == Some(false)
}

/// The default risk tier, side effects and lifecycle steps for a `capability_type`.
fn of_type(kind: CapabilityType) -> (RiskTier, &'static [SideEffect], &'static [LifecycleStep]) {
    use CapabilityType as Type;
    use LifecycleStep::{Audit, Commit, Prepare, Preview};
    use SideEffect::{
        CreatesRecords, ReadsData, SendsExternalMessages, TriggersExternalWorkflow, UpdatesRecords,
        WritesData,
    };
    match kind {
        Type::ReadData | Type::RetrieveDocuments => (RiskTier::Low, &[ReadsData], &[]),
        Type::Compute => (RiskTier::None, &[], &[]),
        Type::WritePrepareOnly | Type::ExternalMessagePrepare => {
            (RiskTier::Medium, &[ReadsData], &[Prepare, Preview, Audit])
        }
        Type::WriteCommit => (RiskTier::High, &[WritesData], &[Commit, Audit]),
        Type::ExternalMessageSend => (RiskTier::High, &[SendsExternalMessages], &[Commit, Audit]),
        Type::WorkflowStart => (RiskTier::High, &[TriggersExternalWorkflow], &[Commit, Audit]),
        Type::WorkflowStep => (RiskTier::Medium, &[WritesData, UpdatesRecords], &[Commit, Audit]),
        Type::HumanHandoff => (RiskTier::Low, &[WritesData, CreatesRecords], &[Audit]),
    }
}

/// The side effects that a short manifest of this type has, whatever else it states.
pub fn usual_effects(kind: CapabilityType) -> &'static [SideEffect] {
    of_type(kind).1
}

/// The steps that a capability of this type takes part in, unless it says otherwise.
pub fn usual_steps(kind: CapabilityType) -> &'static [LifecycleStep] {
    of_type(kind).2
}

/// The JSON text of the full 1.0 manifest that `written` stands for. `written` must already have been
/// validated against its format.
pub fn expanded(written: Json<'_>, defaults: &Defaults) -> String {
    let kind = written.get("capability_type").and_then(|kind| kind.text().parse().ok());
    let (Some(kind), None) = (kind, written.get("schema_version")) else { return written.to_text() };
    let (risk, usual_effects, usual_steps) = of_type(kind);
    let mut effects =
        [usual_effects, &written.get("side_effects").map(stated_effects).unwrap_or_default()].concat();
    let kinds_of_write = [SideEffect::CreatesRecords, SideEffect::UpdatesRecords, SideEffect::DeletesRecords];
    if effects.iter().any(|effect| kinds_of_write.contains(effect)) {
        effects.push(SideEffect::WritesData);
    }
    let is_high_impact = effects.iter().any(|effect| effect.is_high_impact());
    let tier = if usual_steps.is_empty() { AutonomyTier::A1 } else { AutonomyTier::A2 };
    let text_of = |key| written.get(key).map(Json::to_text).unwrap_or_default();

    let mut lifecycle = flags(LifecycleStep::ALL, usual_steps);
    if effects.iter().any(|effect| *effect != SideEffect::ReadsData) {
        lifecycle.set("audit", "true");
    }
    if written.get("lifecycle").is_some_and(|own| own.get("commit_capability_id").is_some()) {
        lifecycle.set("approve", "true");
    }
    overlay(&mut lifecycle, written.get("lifecycle"));
    let needs_approval = is_high_impact || lifecycle.get("commit") == Some("true");

    let mut full = Object::default()
        .with_text("schema_version", "1.0")
        .with("id", text_of("id"))
        .with_text("version", "1.0.0")
        .with_text("status", "active")
        .with("name", text_of("id"))
        .with("summary", text_of("model_description"))
        .with("model_description", text_of("model_description"))
        .with_text("capability_type", kind.as_str())
        .with_text("autonomy_tier", tier.as_str())
        .with_text("risk_tier", if is_high_impact { RiskTier::High } else { risk }.as_str())
        .with("input_schema", DEFAULT_INPUT)
        .with("output_schema", DEFAULT_OUTPUT);
    defaults.iter().for_each(|(key, value)| full.set(key, value.to_string()));
    overlay(&mut full, Some(written));
    full.set("side_effects", flags(SideEffect::ALL, &effects).to_json());
    full.set("lifecycle", lifecycle.to_json());

    let key_fields = written.get("idempotency").and_then(|own| own.get("key_fields"));
    let has_key_fields = key_fields.is_some_and(|fields| fields.count() > 0 || fields.text() == "all");
    let mappings = [
        (
            "authorization",
            Object::default()
                .with("permissions", "[]")
                .with("tenant_scoped", true)
                .with("requires_user_context", true),
        ),
        ("policy", Object::default().with("approval_required", needs_approval)),
        ("idempotency", Object::default().with("required", has_key_fields)),
        ("observability", Object::default().with_text("log_inputs", "none").with_text("log_outputs", "none")),
        ("owner", Object::default()),
    ];
    for (key, mut mapping) in mappings {
        let inherited = defaults.get(key).and_then(Value::as_object).into_iter().flatten();
        inherited.for_each(|(name, value)| mapping.set(name, value.to_string()));
        overlay(&mut mapping, written.get(key));
        if key == "authorization" {
            mapping.set("permissions", permissions(written, defaults));
        }
        if !mapping.0.is_empty() {
            full.set(key, mapping.to_json());
        }
    }
    full.to_json()
}

/// Reads `side_effects` in either form: a list such as `[writes_data]`, or a mapping such as
/// `{ writes_data: true }`.
fn stated_effects(stated: Json<'_>) -> Vec<SideEffect> {
    let flagged = stated.members().filter(|(_, flag)| flag.as_bool() == Some(true)).map(|(name, _)| name);
    stated.items().chain(flagged).filter_map(|name| name.text().parse().ok()).collect()
}

fn flags<T: PartialEq + ToString>(all: &[T], on: &[T]) -> Object {
    Object(all.iter().map(|flag| (flag.to_string(), on.contains(flag).to_string())).collect())
}

fn overlay(mapping: &mut Object, written: Option<Json<'_>>) {
    for (key, value) in written.into_iter().flat_map(Json::members) {
        mapping.set(key.text(), value.to_text());
    }
}

/// The manifest's own permissions and those under `defaults` in `aicf.yaml`, as one JSON list.
fn permissions(written: Json<'_>, defaults: &Defaults) -> String {
    let own = written.get("authorization").and_then(|own| own.get("permissions"));
    let inherited = defaults.get("authorization").and_then(|inherited| inherited["permissions"].as_array());
    let all: IndexSet<_> = own
        .into_iter()
        .flat_map(Json::items)
        .map(Json::text)
        .chain(inherited.into_iter().flatten().filter_map(Value::as_str))
        .collect();
    json!(Vec::from_iter(all)).to_string()
}
