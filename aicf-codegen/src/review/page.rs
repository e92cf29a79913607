//! The page for a security reviewer.

use std::collections::BTreeMap;

use aicf_runtime::__private::{Condition, MissingBehavior, Offer, Rule, Test, printable};
use aicf_runtime::{AutonomyTier, CapabilityInfo, Operation, Provider, RiskTier};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::wording::trigger;
use crate::check::Checked;
use crate::{Bundle, Error, template};

impl Bundle {
    /// One self-contained HTML page that shows who may do what, and under which rules. It has no script
    /// and loads nothing.
    ///
    /// # Errors
    ///
    /// Only a bug in aicf's own template.
    pub fn review_page(&self) -> Result<String, Error> {
        let infos = self.catalog().capabilities();
        let mut riskiest_first: Vec<_> = self.capabilities.iter().zip(infos).collect();
        riskiest_first.sort_by_key(|(_, info)| std::cmp::Reverse(info.risk_tier));
        let entities = self.catalog().entities().iter().map(|entity| {
            json!({ "id": entity.id, "summary": entity.summary, "classification": entity.classification, "fields": entity.field_classifications, "actions": entity.allowed_actions })
        });
        let mut page = json!({
            "capabilities": riskiest_first.iter().map(|(checked, info)| self.card(checked, info)).collect::<Value>(),
            "tiers": AutonomyTier::ALL,
            "matrix": matrix(infos),
            "permissions": grouped(infos, |info| info.permissions.iter().collect()),
            "side_effects": grouped(infos, |info| info.side_effects.iter().collect()),
            "providers": self.options.providers.iter().map(|provider| provider_totals(*provider, infos)).collect::<Value>(),
            "entities": entities.collect::<Value>(),
            "eval_count": self.evals.len(),
            "warnings": self.warnings().iter().map(|warning| json!({ "code": warning.code, "id": warning.id, "message": warning.message })).collect::<Value>(),
        });
        reveal_control_codes(&mut page);
        template::render_html(aicf_templates::REVIEW_PAGE, &page)
    }

    fn card(&self, checked: &Checked, info: &CapabilityInfo) -> Value {
        let rules = |rules: &[Rule]| rules.iter().map(|rule| self.rule(rule)).collect::<Value>();
        let commit = info.commit_capability_id.as_ref().and_then(|id| self.catalog().capability(id));
        let under_test = self.evals().filter(|eval| eval.capability_under_test.as_deref() == Some(&info.id));
        json!({
            "id": info.id,
            "version": info.version,
            "status": info.status,
            "name": info.name,
            "summary": info.summary,
            "description": info.description,
            "file": info.compiled.path,
            "owner": checked.owner.iter().flat_map(|owner| owner.team.iter().chain(&owner.contact)).collect::<Vec<_>>(),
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
            "deny_if": rules(&info.compiled.deny_if),
            "approval_if": rules(&info.compiled.approval_required_if),
            "needs_key": info.idempotency_required,
            "key_fields": checked.key_fields(),
            "golden": checked.evals.golden.len(),
            "red_team": checked.evals.red_team.len(),
            "evals": under_test.map(|eval| &eval.id).collect::<Vec<_>>(),
            "offers": offers(info),
        })
    }

    fn rule(&self, rule: &Rule) -> Value {
        let missing = match rule.condition {
            Some(Condition { test: Test::Exists, .. }) => None,
            Some(_) => Some("field"),
            None => Some("fact"),
        };
        json!({ "name": rule.name, "trigger": trigger(rule, &self.catalog().schemas), "reason": rule.reason, "reads": missing, "if_missing": rule.missing })
    }
}

/// When a call waits for a person. `approval_required` does not hold up a prepare.
fn approval(info: &CapabilityInfo) -> &'static str {
    let may_ask = |rule: &Rule| rule.missing == MissingBehavior::ApprovalRequired;
    if info.approval_required && info.operation() != Operation::Prepare {
        "always"
    } else if !info.compiled.approval_required_if.is_empty() || info.compiled.deny_if.iter().any(may_ask) {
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
    let (mut carried, mut weakened, mut refused) = (0, Vec::new(), Vec::new());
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

/// Escaping keeps markup out, but a right-to-left override could still make a rule read as its opposite.
fn reveal_control_codes(value: &mut Value) {
    match value {
        Value::String(text) => *text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n"),
        Value::Array(items) => items.iter_mut().for_each(reveal_control_codes),
        Value::Object(members) => members.values_mut().for_each(reveal_control_codes),
        _ => {}
    }
}
