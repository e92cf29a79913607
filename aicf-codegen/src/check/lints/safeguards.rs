//! Settings of a capability that look like safeguards, and guard less than they seem to.

use aicf_core::tables::{Expr, MissingBehavior, Operation};
use aicf_core::text::backticked;
use serde_json::Value;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::resolve::{Capability, Condition, FieldTest, Resolved, Rule, usual_effects};

pub(super) fn check(bundle: &Resolved, capability: &Capability, problems: &mut Problems) {
    capability.whole_policy.rules().for_each(|rule| check_ignored_fact(rule, problems));
    check_reviewers_are_named(capability, problems);
    if !capability.is_short() {
        return check_default_permissions(bundle, capability, problems);
    }
    check_settings(capability, problems);
    // A rule that was dropped for an error may be the one that holds the prepare.
    if bundle.is_complete {
        check_prepare(capability, problems);
    }
    capability
        .whole_policy
        .rules()
        .filter(|rule| rule.owner.is_none())
        .for_each(|rule| check_optional_field(rule, problems));
}

/// `ignore` is there for an absent argument, but would skip the rule when the look-up of a fact fails too.
fn check_ignored_fact(rule: &Rule, problems: &mut Problems) {
    if let Some(when) = rule.when().filter(|_| rule.missing == MissingBehavior::Ignore)
        && let Some(span) = &when.unguarded
        && when.exprs().any(|expr| matches!(expr, Expr::Fact(_)))
    {
        let message =
            format!("`ignore` also skips the rule {} when its fact is missing", backticked(rule.own_name()));
        problems.add(Code::IgnoredFact, &rule.spot.nearest("missing_behavior"), message).help(format!(
            "remove it, and start the condition with `has({}) &&`",
            &when.source[span.clone()]
        ));
    }
}

fn check_reviewers_are_named(capability: &Capability, problems: &mut Problems) {
    let must_name_them = |rule: &&Rule| rule.owner.is_some() || capability.is_short();
    for rule in capability.holding_rules().filter(must_name_them).filter(|rule| rule.reviewers.is_none()) {
        let message = format!(
            "the rule {} names no reviewers, so whoever made a call can approve it",
            backticked(rule.own_name())
        );
        problems
            .add(Code::UnnamedReviewers, &rule.spot.nearest("rule"), message)
            .help("add `reviewers: { permission: ... }`, or `reviewers: { requester: only }` to have the user confirm");
    }
}

/// `defaults` gives its permissions only to short manifests.
fn check_default_permissions(bundle: &Resolved, capability: &Capability, problems: &mut Problems) {
    let defaults =
        bundle.options.defaults.get("authorization").and_then(|defaults| defaults["permissions"].as_array());
    for permission in defaults.into_iter().flatten().filter_map(Value::as_str) {
        if !capability.authorization.permissions.iter().any(|own| own == permission) {
            let message = format!(
                "a full manifest gets no `defaults`, so this one does not need {}",
                backticked(permission)
            );
            problems
                .add(
                    Code::EscapedPolicy,
                    &capability.manifest.spot.nearest("authorization.permissions"),
                    message,
                )
                .help("add the permission here");
        }
    }
}

fn check_settings(capability: &Capability, problems: &mut Problems) {
    let manifest = &capability.manifest.spot;
    if capability.policy.max_autonomy_tier.is_some_and(|cap| cap >= capability.autonomy_tier) {
        let message = format!(
            "`autonomy_tier` already stops at {}, so this changes no decision",
            capability.autonomy_tier
        );
        problems
            .add(Code::IdleSafeguard, &manifest.nearest("policy.max_autonomy_tier"), message)
            .help("lower it, or remove it");
    }
    for effect in usual_effects(capability.capability_type) {
        if let Some(flag) = manifest
            .find(&format!("side_effects.{effect}"))
            .filter(|flag| flag.json().as_bool() == Some(false))
        {
            let message =
                format!("a `{}` capability has `{effect}` whatever this says", capability.capability_type);
            problems
                .add(Code::UnusedKey, &flag, message)
                .help("remove it, or choose another `capability_type`");
        }
    }
}

fn check_prepare(capability: &Capability, problems: &mut Problems) {
    if capability.operation() != Operation::Prepare || capability.lifecycle.commit_capability_id.is_some() {
        return;
    }
    let manifest = &capability.manifest.spot;
    let is_unheld = || {
        capability.changes().any(|effect| effect.is_high_impact())
            && capability.holding_rules().next().is_none()
    };
    let (at, message) = match manifest.find("policy.approval_required") {
        Some(flag) if capability.policy.approval_required => {
            (flag, "`approval_required` never holds a prepare, and this one names no commit")
        }
        None if is_unheld() => (
            manifest.nearest("side_effects"),
            "nothing holds this prepare, and it names no commit that could be held",
        ),
        _ => return,
    };
    problems.add(Code::IdleSafeguard, &at, message).help(
        "make it a `write_commit`, name its commit in `lifecycle.commit_capability_id`, or state `approval_required: false` and let rules decide",
    );
}

fn check_optional_field(rule: &Rule, problems: &mut Problems) {
    if let Condition::Field(field) = &rule.condition
        && !matches!(field.test, FieldTest::Exists)
        && (rule.missing, rule.states_missing) == (MissingBehavior::Ignore, false)
        && field.steps.iter().any(|step| step.is_optional)
    {
        let message = format!(
            "a call escapes the rule {} by leaving out {}",
            backticked(&rule.name),
            backticked(&field.path.join("."))
        );
        problems
            .add(Code::IdleSafeguard, &rule.spot.nearest("field"), message)
            .help("make the argument required, give it a `default`, or state `missing_behavior`");
    }
}
