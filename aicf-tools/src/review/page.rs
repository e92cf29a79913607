//! The page for a security reviewer.

use std::collections::BTreeMap;

use aicf_codegen::__private::resolve::{Capability, Condition, FieldCondition, FieldTest, Rule};
use aicf_core::tables::{Effect, MissingBehavior, Offer};
use aicf_core::text::printable;
use aicf_runtime::{AutonomyTier, CapabilityInfo, Operation, Provider, RiskTier};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::wording::{PolicyView, RuleView, trigger};
use crate::{Bundle, Error, template};

/// One self-contained HTML page that shows who may do what, and under which rules. It has no script
/// and loads nothing.
///
/// # Errors
///
/// Only a bug in aicf's own template.
pub fn page(bundle: &Bundle) -> Result<String, Error> {
    let infos = bundle.catalog().capabilities();
    let mut riskiest_first: Vec<_> = bundle.resolved().capabilities.iter().zip(infos).collect();
    riskiest_first.sort_by_key(|(_, info)| std::cmp::Reverse(info.risk_tier));
    let entities = bundle.catalog().entities().iter().map(|entity| {
            json!({ "id": entity.id, "summary": entity.summary, "classification": entity.classification, "fields": entity.field_classifications, "actions": entity.allowed_actions })
        });
    let mut page = json!({
        "capabilities": riskiest_first.iter().map(|(resolved, info)| card(bundle, resolved, info)).collect::<Value>(),
        "tiers": AutonomyTier::ALL,
        "matrix": matrix(infos),
        "permissions": grouped(infos, |info| info.permissions.iter().collect()),
        "side_effects": grouped(infos, |info| info.side_effects.iter().collect()),
        "providers": bundle.resolved().options.providers.iter().map(|provider| provider_totals(*provider, infos)).collect::<Value>(),
        "entities": entities.collect::<Value>(),
        "eval_count": bundle.resolved().evals.len(),
        "warnings": bundle.warnings().iter().map(|warning| json!({ "code": warning.code, "id": warning.id, "message": warning.message })).collect::<Value>(),
    });
    reveal_control_codes(&mut page);
    template::render_html(aicf_templates::REVIEW_PAGE, &page)
}

fn card(bundle: &Bundle, resolved: &Capability, info: &CapabilityInfo) -> Value {
    let rules = |rules: &[Rule], effect| rules.iter().map(|one| rule(one, effect)).collect::<Value>();
    let shadows = |wanted| {
        let alike = resolved.whole_policy.shadow.iter().filter(|(effect, _)| *effect == wanted);
        alike.map(|(_, one)| rule(one, wanted)).collect::<Value>()
    };
    let commit = info.commit_capability_id.as_ref().and_then(|id| bundle.catalog().capability(id));
    let under_test =
        crate::eval::evals(bundle).filter(|eval| eval.capability_under_test.as_deref() == Some(&info.id));
    json!({
        "id": info.id,
        "version": info.version,
        "status": info.status,
        "name": info.name,
        "summary": info.summary,
        "description": info.description,
        "file": info.compiled.path,
        "owner": resolved.owner.iter().flat_map(|owner| owner.team.iter().chain(&owner.contact)).collect::<Vec<_>>(),
        "type": info.capability_type,
        "risk": info.risk_tier,
        "tier": info.autonomy_tier,
        "max_tier": info.max_autonomy_tier,
        "restricted": info.is_restricted(),
        "read_only": info.is_read_only(),
        "permissions": info.permissions,
        "needs_user": info.requires_user_context,
        "needs_tenant": info.tenant_scoped,
        "data_scope": info.data_scope,
        "side_effects": info.side_effects,
        "lifecycle": info.lifecycle,
        "prepares": info.operation() == Operation::Prepare,
        "approval": approval(info),
        "commit": commit.map(|commit| json!({ "id": commit.id, "approval": approval(commit) })),
        "deny_if": rules(&resolved.whole_policy.deny_if, Effect::Deny),
        "approval_if": rules(&resolved.whole_policy.approval_required_if, Effect::Hold),
        "shadow_deny_if": shadows(Effect::Deny),
        "shadow_approval_if": shadows(Effect::Hold),
        "hidden_fields": crate::hidden_fields::listed(&bundle.resolved().schemas, resolved.output),
        "max_result_bytes": info.compiled.max_result_bytes,
        "window": (bundle.resolved().options.journal && !info.is_read_only()).then(|| resolved.window()),
        "policy": PolicyView::of(resolved),
        "needs_key": info.idempotency_required,
        "key_fields": resolved.key_fields(),
        "golden": resolved.evals.golden.len(),
        "red_team": resolved.evals.red_team.len(),
        "evals": under_test.map(|eval| &eval.id).collect::<Vec<_>>(),
        "offers": offers(info),
    })
}

fn rule(rule: &Rule, effect: Effect) -> Value {
    let missing = rule.missing;
    let undecided = match &rule.condition {
        Condition::Field(FieldCondition { test: FieldTest::Exists, .. }) => Vec::new(),
        Condition::Field(_) => vec![("that field is missing", missing)],
        Condition::Flag => vec![("that fact is missing", missing)],
        // `missing_behavior: ignore` applies only when a value is absent. A condition that is undecided for
        // another cause, such as an overflow, still denies or holds the call.
        Condition::When(_) if missing == MissingBehavior::Ignore => {
            let default = if effect == Effect::Deny {
                MissingBehavior::Deny
            } else {
                MissingBehavior::ApprovalRequired
            };
            vec![("a value that it needs is absent", missing), ("it is undecided for another cause", default)]
        }
        Condition::When(_) => vec![("that is undecided", missing)],
    };
    json!({
        "view": RuleView::of(rule),
        "trigger": trigger(rule),
        "undecided": undecided.iter().map(|(cause, effect)| json!([cause, effect.as_str()])).collect::<Value>(),
    })
}

/// Whether calls need a person's approval: "always", "by rule" or "never". `approval_required` does not apply
/// to a capability that only prepares an action.
fn approval(info: &CapabilityInfo) -> &'static str {
    if info.approval_required && info.operation() != Operation::Prepare {
        "always"
    } else if info.compiled.policy.holding_rules().next().is_some() {
        "by rule"
    } else {
        "never"
    }
}

/// A row for each risk, highest first, with the ids at each autonomy tier.
fn matrix(infos: &[CapabilityInfo]) -> Value {
    let cell = |risk, tier| {
        infos
            .iter()
            .filter(|info| (info.risk_tier, info.autonomy_tier) == (risk, tier))
            .map(|info| &info.id)
            .collect::<Vec<_>>()
    };
    RiskTier::ALL
        .iter()
        .rev()
        .map(|risk| {
            json!([risk, AutonomyTier::ALL.iter().map(|tier| cell(*risk, *tier)).collect::<Vec<_>>()])
        })
        .collect()
}

/// Each key, with the ids of the capabilities that have it.
fn grouped<'c, K: Ord>(
    infos: &'c [CapabilityInfo],
    keys: impl Fn(&'c CapabilityInfo) -> Vec<K>,
) -> Vec<(K, Vec<&'c str>)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for info in infos {
        keys(info).into_iter().for_each(|key| groups.entry(key).or_default().push(&*info.id));
    }
    groups.into_iter().collect()
}

fn provider_totals(provider: Provider, infos: &[CapabilityInfo]) -> Value {
    let mut carried = 0;
    let mut weakened = Vec::new();
    let mut refused = Vec::new();
    for info in infos {
        match &info.compiled.offers[provider as usize] {
            Offer::NotEnabled => {}
            Offer::Unsupported(_) => refused.push(&info.id),
            Offer::Tool { descriptor, strict, .. } => {
                carried += 1;
                let mut forms = strict.iter().map(|strict| &strict.descriptor).chain([descriptor]);
                weakened.extend(forms.any(|form| !form.omissions.is_empty()).then_some(&info.id));
            }
        }
    }
    json!({ "name": provider, "carried": carried, "weakened": weakened, "refused": refused })
}

/// Each distinct form that the tool is sent in, with the providers that get it.
fn offers(info: &CapabilityInfo) -> Value {
    let mut forms: IndexMap<Value, Vec<String>> = IndexMap::new();
    for (provider, offer) in Provider::ALL.iter().zip(info.compiled.offers.iter()) {
        match offer {
            Offer::NotEnabled => {}
            Offer::Unsupported(reason) => {
                forms.entry(json!({ "refusal": reason })).or_default().push(provider.to_string())
            }
            Offer::Tool { name, descriptor, strict } => {
                let budgeted = strict.iter().map(|strict| {
                    (&strict.descriptor, format!("{provider} (while its strict budget lasts)"))
                });
                for (descriptor, label) in budgeted.chain([(descriptor, provider.to_string())]) {
                    let form = json!({ "name": name, "strict": descriptor.is_strict, "omissions": descriptor.omissions, "schema": descriptor.input_schema() });
                    forms.entry(form).or_default().push(label);
                }
            }
        }
    }
    forms.into_iter().map(|(form, providers)| json!([providers, form])).collect()
}

/// Makes control characters visible in every string. HTML escaping keeps markup out, but a right-to-left
/// override could still make a rule read as its opposite.
fn reveal_control_codes(value: &mut Value) {
    match value {
        Value::String(text) => *text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n"),
        Value::Array(items) => items.iter_mut().for_each(reveal_control_codes),
        Value::Object(members) => members.values_mut().for_each(reveal_control_codes),
        _ => {}
    }
}
