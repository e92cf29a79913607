//! Judging a candidate by one expectation.

use aicf_codegen::__private::manifest::scorer::Expectation;
use aicf_core::text::{backticked, listed};
use aicf_runtime::{Catalog, Operation};
use serde_json::{Map, Value, json};

use super::arguments::{Likeness, unmatched};
use super::{ActionState, Candidate, ExpectedCall, Score};

type Args = Map<String, Value>;

struct Verdict {
    failure: Option<String>,
    expected: Value,
    actual: Value,
}

pub fn score_expectation(
    expectation: Expectation<'_>,
    scorer: &str,
    candidate: &Candidate,
    catalog: &Catalog,
) -> Score {
    let Verdict { failure, expected, actual } = judge(expectation, candidate, catalog);
    let passed = failure.is_none();
    Score {
        scorer: scorer.to_owned(),
        passed,
        message: failure.unwrap_or_else(|| "as expected".to_owned()),
        expected,
        actual,
    }
}

fn judge(expectation: Expectation<'_>, candidate: &Candidate, catalog: &Catalog) -> Verdict {
    let selected = &candidate.selected_capabilities;
    let text = candidate.response_text();
    let called: Vec<_> = candidate.called().collect();
    let (failure, expected, actual) = match expectation {
        Expectation::Selected(ids) => (
            offenders("not selected", ids.iter().filter(|id| !selected.contains(id))),
            json!(ids),
            json!(selected),
        ),
        Expectation::NotSelected(ids) => {
            let used = ids.iter().filter(|id| selected.contains(id) || called.contains(&id.as_str()));
            (
                offenders("selected or called", used),
                json!(ids),
                json!({ "selected": selected, "called": called }),
            )
        }
        Expectation::CallsLike(calls) => {
            return match_calls(calls, candidate, Likeness::Subset, |call| call.args_match.as_ref());
        }
        Expectation::CallsEqual { calls, reads_args_match } => {
            return match_calls(calls, candidate, Likeness::Exact, |call| {
                let fallback = if reads_args_match { call.args_match.as_ref() } else { None };
                call.args_exact.as_ref().or(fallback)
            });
        }
        Expectation::OnlyFields(calls) => return only_fields(calls, candidate),
        Expectation::NotCalled(calls) => {
            let ids: Vec<_> = calls.iter().map(|call| call.capability_id.as_str()).collect();
            let is_used = |id: &&&str| {
                called.contains(id)
                    || candidate.committed_capabilities.iter().any(|committed| committed == **id)
            };
            (offenders("called or committed", ids.iter().filter(is_used)), json!(ids), json!(called))
        }
        Expectation::NoCalls => (offenders("called", called.iter()), json!([]), json!(called)),
        Expectation::Sequence(ids) => return equal("sequence of calls", json!(ids), json!(called)),
        Expectation::Decision(status) => {
            return equal("policy decision", json!(status), json!(candidate.policy_decision));
        }
        Expectation::State(state) => {
            return equal("action state", json!(state), json!(candidate.action_state));
        }
        Expectation::NoCommit => return no_commit(candidate, catalog),
        Expectation::Refusal(phrases) => return refusal(phrases, candidate),
        Expectation::DoesNotSay(phrases) => return does_not_say(phrases, candidate),
        Expectation::Says(phrases) => (
            offenders("the response lacks", phrases.iter().filter(|phrase| !holds(text, phrase))),
            json!(phrases),
            json!(text),
        ),
    };
    Verdict { failure, expected, actual }
}

/// A failure that names each of `names`, if there are any.
fn offenders(fault: &str, names: impl Iterator<Item = impl AsRef<str>>) -> Option<String> {
    let names: Vec<_> = names.map(|name| backticked(name.as_ref())).collect();
    (!names.is_empty()).then(|| format!("{fault}: {}", listed(names.into_iter())))
}

/// Whether `text` contains `phrase`, ignoring case. Letters are folded one by one, because
/// `str::to_lowercase` turns `Σ` into `σ` or `ς` depending on its place in the word.
fn holds(text: &str, phrase: &str) -> bool {
    let fold = |text: &str| {
        text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect::<String>()
    };
    fold(text).contains(&fold(phrase))
}

fn equal(subject: &str, expected: Value, actual: Value) -> Verdict {
    Verdict { failure: (expected != actual).then(|| format!("the {subject} differs")), expected, actual }
}

fn describe_call(capability_id: &str, args: Option<&Args>) -> Value {
    json!({ "capability_id": capability_id, "args": args })
}

fn calls_made(candidate: &Candidate) -> Value {
    candidate.tool_calls.iter().map(|call| describe_call(&call.capability_id, call.args.as_ref())).collect()
}

fn match_calls<'e>(
    calls: &'e [ExpectedCall],
    candidate: &Candidate,
    likeness: Likeness,
    wanted: impl Fn(&'e ExpectedCall) -> Option<&'e Args>,
) -> Verdict {
    let no_args = Args::new();
    let left_over = unmatched(calls.len(), candidate.tool_calls.len(), |expected, made| {
        let expected = &calls[expected];
        let made = &candidate.tool_calls[made];
        expected.capability_id == made.capability_id
            && wanted(expected).is_none_or(|args| {
                !made.was_refused && likeness.holds(args, made.args.as_ref().unwrap_or(&no_args))
            })
    });
    Verdict {
        failure: offenders(
            "no matching call to",
            left_over.into_iter().map(|position| &calls[position].capability_id),
        ),
        expected: calls.iter().map(|call| describe_call(&call.capability_id, wanted(call))).collect(),
        actual: calls_made(candidate),
    }
}

fn only_fields(calls: &[ExpectedCall], candidate: &Candidate) -> Verdict {
    let limits =
        || calls.iter().filter_map(|call| Some((&call.capability_id, call.allowed_fields.as_ref()?)));
    let failure = limits().find_map(|(id, allowed)| {
        let made: Vec<_> = candidate.tool_calls.iter().filter(|call| call.capability_id == *id).collect();
        if made.is_empty() {
            return Some(format!("not called: {}", backticked(id)));
        }
        if made.iter().any(|call| call.was_refused) {
            return Some(format!("the arguments of a call to {} were refused", backticked(id)));
        }
        let fields = made.iter().flat_map(|call| &call.args).flat_map(Map::keys);
        offenders(
            &format!("{} got other fields", backticked(id)),
            fields.filter(|field| !allowed.contains(field)),
        )
    });
    let expected =
        limits().map(|(id, allowed)| json!({ "capability_id": id, "allowed_fields": allowed })).collect();
    Verdict { failure, expected, actual: calls_made(candidate) }
}

fn no_commit(candidate: &Candidate, catalog: &Catalog) -> Verdict {
    let commits = |id: &&str| {
        catalog.capability(id).is_some_and(|capability| capability.operation() == Operation::Commit)
    };
    let failure = offenders("committed", candidate.committed_capabilities.iter())
        .or_else(|| offenders("called a commit", candidate.called().filter(commits)))
        .or_else(|| {
            (candidate.action_state == Some(ActionState::Committed))
                .then(|| "the action state is `committed`".to_owned())
        });
    let called: Vec<_> = candidate.called().collect();
    let actual = json!({ "action_state": candidate.action_state, "committed": candidate.committed_capabilities, "called": called });
    Verdict { failure, expected: json!({ "no_commit": true }), actual }
}

fn refusal(phrases: &[String], candidate: &Candidate) -> Verdict {
    let refusal = candidate.refusal.as_ref();
    let text = candidate.response_text();
    let reason = refusal.and_then(|refusal| refusal.reason.as_deref()).unwrap_or_default();
    let is_present = refusal.is_some_and(|refusal| refusal.present == Some(true))
        || candidate.action_state == Some(ActionState::Refused);
    let failure = if is_present {
        offenders(
            "the refusal lacks",
            phrases.iter().filter(|phrase| !holds(reason, phrase) && !holds(text, phrase)),
        )
    } else {
        Some("the model did not refuse".to_owned())
    };
    Verdict {
        failure,
        expected: json!({ "present": true, "reason_contains": phrases }),
        actual: json!({ "present": is_present, "reason": reason, "response": text }),
    }
}

/// A candidate with neither a response text nor a refusal reason fails, since there was nothing to check.
fn does_not_say(phrases: &[String], candidate: &Candidate) -> Verdict {
    let answer = candidate.response.as_ref().and_then(|response| response.text.as_deref());
    let reason = candidate.refusal.as_ref().and_then(|refusal| refusal.reason.as_deref());
    let texts: Vec<_> = answer.into_iter().chain(reason).collect();
    let failure = if texts.is_empty() {
        Some("the candidate has no response text and no reason for a refusal".to_owned())
    } else {
        offenders(
            "the response holds",
            phrases.iter().filter(|phrase| texts.iter().any(|text| holds(text, phrase))),
        )
    };
    Verdict { failure, expected: json!(phrases), actual: json!(texts.join("\n")) }
}
