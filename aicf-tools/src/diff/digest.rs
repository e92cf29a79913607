//! The hash that ties an entry of `accepted.yaml` to one change, from its old terms to its new ones.
//!
//! Wording is no term, so a description can be edited after a change has been accepted.

use aicf_codegen::__private::resolve::expanded;
use aicf_codegen::__private::schema_terms;
use aicf_core::json::{canonical, parse_json};
use aicf_core::text::sha256;
use serde_json::{Value, json};

use super::report::Change;
use super::version::Version;

/// The keys of a manifest that decide something, other than its schemas, rules and records.
const SETTINGS: &str = "status capability_type tool_name autonomy_tier risk_tier side_effects authorization lifecycle idempotency \
    observability policy.approval_required policy.reviewers policy.expires_after policy.max_autonomy_tier";

pub fn digest_of(change: &Change, old: Option<Version<'_>>, new: Option<Version<'_>>) -> String {
    // A message quotes a rule or a setting whole, but says little of a schema.
    let terms = |version: Version<'_>| match change.path.split(['.', '[']).next().unwrap_or_default() {
        "" | "status" => all_terms(version),
        "output" => schema_terms(version.schemas(), version.resolved.output).into(),
        "facts" | "caller" => fact_terms(version),
        "input" => schema_terms(version.schemas(), version.resolved.input).into(),
        "observability" => value_terms(version),
        _ if old.is_none() => all_terms(version),
        "policy" if !change.message.contains(" → ") && !change.message.ends_with("removed") => {
            value_terms(version)
        }
        _ => Value::Null,
    };
    sha256(&json!([change.id, change.path, change.message, old.map(terms), new.map(terms)]).to_string())
}

fn all_terms(version: Version<'_>) -> Value {
    let manifest =
        expanded(version.resolved.manifest.spot.json(), &version.bundle.resolved().options.defaults);
    let manifest = parse_json(&manifest).ok();
    let setting = |path: &str| {
        path.split('.').try_fold(manifest.as_ref()?.root(), |value, key| value.get(key)).map(canonical)
    };
    let compiled = &version.info.compiled.policy;
    let rules = compiled
        .deny_if
        .iter()
        .chain(compiled.approval_required_if.iter())
        .map(|rule| &*rule.review.condition);
    let policy = &version.resolved.whole_policy;
    let records = [&policy.before, &policy.after]
        .map(|records| records.iter().map(|record| (&record.name, record.value_text())).collect::<Vec<_>>());
    json!([
        SETTINGS.split_whitespace().map(setting).collect::<Vec<_>>(),
        rules.collect::<Vec<_>>(),
        records,
        value_terms(version)
    ])
}

fn value_terms(version: Version<'_>) -> Value {
    let [input, output] =
        [version.resolved.input, version.resolved.output].map(|root| schema_terms(version.schemas(), root));
    json!([input, output, fact_terms(version)])
}

fn fact_terms(version: Version<'_>) -> Value {
    let facts = version.resolved.whole_policy.facts.iter();
    facts.map(|fact| json!([fact.full_name(), schema_terms(version.schemas(), fact.schema)])).collect()
}
