//! What each rule of `deny_if` and `approval_required_if` does to a decision.

use aicf_core::tables::{Effect, MissingBehavior, PolicyRow, RuleRow, Trigger};

use super::{Decision, Reason, ReasonCode};
use crate::context::Fact;
use crate::expression::{Evaluator, Undecided};

/// The effect of a rule that could not be evaluated, or `None` if the rule is skipped. `effect` is what the
/// rule does when it matches, `missing` is its `missing_behavior`, and `is_stated` says whether the manifest
/// spells that out rather than leaving the default.
pub fn effect_of_undecided(
    effect: Effect,
    missing: MissingBehavior,
    is_stated: bool,
    cause: Undecided,
) -> Option<Effect> {
    if cause.includes(Undecided::OUT_OF_STEPS) {
        return Some(Effect::Deny);
    }
    match missing {
        MissingBehavior::Deny => Some(Effect::Deny),
        MissingBehavior::ApprovalRequired => Some(Effect::Hold),
        // `ignore` covers only absence: a model must not escape a rule by making it overflow.
        MissingBehavior::Ignore if cause.includes(Undecided::ERROR) => Some(effect),
        MissingBehavior::Ignore if cause.includes(Undecided::UNFILLED) && !is_stated => Some(effect),
        MissingBehavior::Ignore => None,
    }
}

#[inline]
pub(super) fn apply<'a>(
    policy: &'a PolicyRow,
    facts: &'a [(&str, Fact)],
    evaluator: &mut Evaluator<'_>,
    decision: &mut Decision<'a>,
) {
    for (effect, rules) in [(Effect::Deny, &policy.deny_if), (Effect::Hold, &policy.approval_required_if)] {
        for rule in rules.iter() {
            let fact = flag_of(rule, facts);
            let flag = fact.and_then(Fact::flag);
            let verdict = verdict_of(rule, effect, flag, evaluator);
            if verdict != Ok(false) {
                // The host's explanation (`Fact::because`) is attached, unless the fact is false: then the
                // rule's condition triggered it, and the explanation would say the opposite.
                let detail = if flag == Some(false) { None } else { fact.and_then(Fact::reason) };
                record(rule, effect, verdict.err(), detail, decision);
            }
        }
    }
}

#[inline]
fn verdict_of(
    rule: &RuleRow,
    effect: Effect,
    flag: Option<bool>,
    evaluator: &mut Evaluator<'_>,
) -> Result<bool, Undecided> {
    match rule.trigger {
        Trigger::Flag => flag.ok_or(Undecided::ABSENT_FACT),
        _ if effect == Effect::Deny && flag == Some(true) => Ok(true),
        Trigger::Field(condition) | Trigger::When(condition) => evaluator.condition(condition),
    }
}

/// What a shadow rule would have done, if anything, and whether that is because it was undecided.
pub(crate) fn try_shadow(
    (holds, rule): &(bool, RuleRow),
    facts: &[(&str, Fact)],
    evaluator: &mut Evaluator<'_>,
) -> Option<(Effect, bool)> {
    let effect = if *holds { Effect::Hold } else { Effect::Deny };
    match verdict_of(rule, effect, flag_of(rule, facts).and_then(Fact::flag), evaluator) {
        Ok(matches) => matches.then_some((effect, false)),
        Err(cause) => Some((effect_of_undecided(effect, rule.missing, rule.states_missing, cause)?, true)),
    }
}

/// The boolean fact of the rule's name. If it is given twice, a true one counts.
#[inline]
fn flag_of<'a>(rule: &RuleRow, facts: &'a [(&str, Fact)]) -> Option<&'a Fact> {
    let named = facts.iter().filter(|(name, _)| rule.reads_flag && *name == rule.name);
    named.map(|(_, fact)| fact).max_by_key(|fact| fact.flag())
}

/// Adds the reason of a rule that matched, or that is undecided for `cause`.
#[inline(never)]
fn record<'a>(
    rule: &'a RuleRow,
    kind: Effect,
    cause: Option<Undecided>,
    detail: Option<&'a str>,
    decision: &mut Decision<'a>,
) {
    let effect = match cause {
        Some(cause) => effect_of_undecided(kind, rule.missing, rule.states_missing, cause),
        None => Some(kind),
    };
    let code = match (effect, cause, kind, rule.trigger) {
        (None, ..) => return,
        (Some(Effect::Hold), ..) => ReasonCode::ApprovalRequired,
        (_, None, ..) => ReasonCode::DenyRuleMatched,
        // The AICF 1.0 format uses this code when an approval rule denies a call because its `field` could
        // not be evaluated.
        (_, _, Effect::Hold, Trigger::Field(_)) => ReasonCode::SchemaValidationFailed,
        _ => ReasonCode::MissingFact,
    };
    decision.add(Reason::of_rule(code, rule).with_detail(detail).undecided(cause.is_some()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignore_skips_an_absence_and_nothing_else() {
        let ignoring =
            |cause, is_stated| effect_of_undecided(Effect::Hold, MissingBehavior::Ignore, is_stated, cause);
        assert_eq!(ignoring(Undecided::ABSENT, false), None);
        assert_eq!(ignoring(Undecided::ABSENT | Undecided::ERROR, true), Some(Effect::Hold));
        assert_eq!(ignoring(Undecided::UNFILLED, false), Some(Effect::Hold));
        assert_eq!(ignoring(Undecided::UNFILLED, true), None);
        assert_eq!(ignoring(Undecided::OUT_OF_STEPS, true), Some(Effect::Deny));
    }
}
