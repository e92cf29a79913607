//! Whether a step went as its scenario says, and as a step must that says nothing.

use std::collections::BTreeSet;

use aicf_codegen::__private::manifest::scenario::{HandlerEnd, Step};
use aicf_core::json::Json;
use aicf_core::tables::Trigger;
use aicf_core::text::backticked;
use serde_json::Value;

use super::{StepOutcome, StepResult};
use crate::Bundle;

/// The first expectation that `result` misses. `facts` are those that the step was given.
pub(super) fn failure(bundle: &Bundle, step: &Step, facts: Json<'_>, result: &StepResult) -> Option<String> {
    let unlisted: Vec<_> = result.undecided.iter().filter(|rule| !step.undecided.contains(rule)).collect();
    let undecided = unlisted.first().map(|rule| {
        let cause = missing_terms(bundle, &result.capability_id, rule, facts)
            .map_or_else(String::new, |terms| format!(" for lack of {terms}"));
        format!(
            "the rule {} was undecided{cause}; if that is meant, list it under `undecided`",
            backticked(rule)
        )
    });
    let failures: Vec<_> = [wrong_outcome(step, result), undecided].into_iter().flatten().collect();
    if failures.is_empty() { wrong_detail(step, result) } else { Some(failures.join(", and ")) }
}

fn wrong_outcome(step: &Step, result: &StepResult) -> Option<String> {
    let found = result.outcome;
    let expected = match (step.expect, &step.call, step.handler) {
        (Some(stated), ..) => stated,
        (None, None, _) => {
            return (found == StepOutcome::ReviewRefused).then(|| "the review was refused".to_owned());
        }
        (None, _, Some(HandlerEnd::Running)) => StepOutcome::Running,
        (None, _, Some(HandlerEnd::Crashes)) => StepOutcome::Unknown,
        (None, ..) => StepOutcome::Completed,
    };
    (expected != found).then(|| format!("expected {expected}, found {found}"))
}

fn wrong_detail(step: &Step, result: &StepResult) -> Option<String> {
    let [expected, found] =
        [step.rules.as_ref().unwrap_or(&result.rules), &result.rules].map(BTreeSet::from_iter);
    if expected != found {
        return Some(format!("expected the rules {expected:?}, found {found:?}"));
    }
    let acted: BTreeSet<_> = result.shadow.iter().collect();
    if let Some(expected) =
        step.shadow.as_ref().map(BTreeSet::from_iter).filter(|expected| *expected != acted)
    {
        return Some(format!("expected the shadow rules {expected:?} to act, found {acted:?}"));
    }
    if let Some(rule) = step.undecided.iter().find(|rule| !result.undecided.contains(rule)) {
        return Some(format!("expected the rule {} to be undecided", backticked(rule)));
    }
    if let Some(code) = step.reasons.iter().find(|code| !result.causes.contains(&code.as_str())) {
        return Some(format!("expected the reason {}", backticked(code)));
    }
    // The result is JSON, in which a text that holds a quote or a line break is escaped.
    let is_told = |text: &&String| {
        let quoted = Value::from(text.as_str()).to_string();
        result.told.contains(*text) || result.told.contains(&quoted[1..quoted.len() - 1])
    };
    let lacking = step.told.iter().find(|text| !is_told(text)).map(|text| ("", text));
    let (not, text) = lacking.or_else(|| step.untold.iter().find(is_told).map(|text| ("not ", text)))?;
    Some(format!("expected the model {not}to be told {text:?}, and it was told {}", result.told))
}

/// The facts that the rule `name` lacked, or else its whole condition.
fn missing_terms(bundle: &Bundle, capability_id: &str, name: &str, facts: Json<'_>) -> Option<String> {
    let policy = &bundle.catalog().capability(capability_id)?.compiled.policy;
    let rule =
        policy.deny_if.iter().chain(policy.approval_required_if.iter()).find(|rule| rule.name == name)?;
    if rule.trigger == Trigger::Flag {
        return Some(format!("the boolean fact {}", backticked(name)));
    }
    let absent = rule.review.facts.iter().filter(|part| {
        let fact = facts.get(&policy.facts[part.fact as usize].name);
        part.path.iter().fold(fact, |value, name| value?.get(name)).is_none_or(Json::is_null)
    });
    let terms: Vec<_> = absent.map(|part| backticked(&part.term)).collect();
    if !terms.is_empty() {
        return Some(terms.join(" and "));
    }
    let written =
        bundle.resolved().capability(capability_id)?.whole_policy.rules().find(|rule| rule.name == name)?;
    Some(format!("a value in {}", backticked(&written.condition_text())))
}
