//! The docs of a capability's module: who may call it, and its whole policy.

use aicf_core::text::backticked;

use crate::manifest::policy::Reviewers;
use crate::resolve::{Capability, Record, Rule};

pub(super) fn overview(capability: &Capability) -> String {
    let permissions: Vec<_> =
        capability.authorization.permissions.iter().map(|permission| backticked(permission)).collect();
    let mut paragraphs = vec![
        format!("`{}`: {}", capability.id, capability.name),
        capability.summary.clone(),
        format!("Its risk is {}, and a caller needs {}.", capability.risk_tier, permissions.join(" and ")),
    ];
    if capability.policy.approval_required {
        let reviewers = takes(capability.policy.reviewers.as_ref());
        paragraphs.push(format!("Every commit or invocation needs approval.{reviewers}"));
    }
    if let Some(tier) = capability.policy.max_autonomy_tier {
        paragraphs.push(format!("Its `max_autonomy_tier` is {tier}."));
    }
    let policy = &capability.whole_policy;
    paragraphs.extend(list("It is denied if:", policy.deny_if.iter().map(rule)));
    paragraphs.extend(list("It needs approval if:", policy.approval_required_if.iter().map(rule)));
    paragraphs.extend(list("Before it runs, it records:", policy.before.iter().map(record)));
    paragraphs.extend(list("Once it has succeeded, it records:", policy.after.iter().map(record)));
    paragraphs.join("\n\n")
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let lines: String = items.map(|item| format!("\n- {}", item.replace('\n', " "))).collect();
    (!lines.is_empty()).then(|| format!("{heading}{lines}"))
}

fn origin(owner: Option<&str>) -> String {
    owner.map_or_else(String::new, |owner| format!(", from the shared policy `{owner}`"))
}

fn takes(reviewers: Option<&Reviewers>) -> String {
    reviewers.map_or_else(String::new, |reviewers| format!(" It takes {reviewers}."))
}

fn rule(rule: &Rule) -> String {
    let missing =
        if rule.states_missing { format!(", `missing_behavior: {}`", rule.missing) } else { String::new() };
    format!(
        "`{}` (`{}`{}{missing}). {}{}",
        rule.condition_text(),
        rule.name,
        origin(rule.owner.as_deref()),
        rule.reason,
        takes(rule.reviewers.as_ref())
    )
}

fn record(record: &Record) -> String {
    format!("`{}` as `{}`{}", record.value_text(), record.name, origin(record.owner.as_deref()))
}
