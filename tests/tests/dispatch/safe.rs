//! Where reviews, keys, logs, subsets and history meet.

use std::sync::Mutex;
use std::time::SystemTime;

use aicf_runtime::{
    Capability, Context, Event, Only, Options, Outcome, PendingCall, Provider, ReasonCode, Registry,
};
use aicf_tests::safe::tools::REGISTRY;
use aicf_tests::safe::tools::safe::contents::list;
use aicf_tests::safe::tools::safe::door::{drill, open};
use aicf_tests::safe::{Safe, owner};
use pollster::block_on;
use serde_json::json;

use crate::bank::{granted, pending};

fn dispatch(safe: &Safe, options: Options, tool: &str, arguments: &str) -> Outcome {
    block_on(REGISTRY.toolset_with(Provider::Mcp, &owner(), options).call(tool, arguments).dispatch(safe))
}

fn hold(safe: &Safe) -> PendingCall {
    let mut held = pending(dispatch(safe, Options::default(), "aicf_safe_door_open", r#"{"pin": "1234"}"#));
    assert!(held.may_be_approved_by(&owner()));
    assert!(held.approve(&owner()).unwrap().is_some() && !held.may_be_approved_by(&owner()));
    held
}

fn resume(safe: &Safe, held: &PendingCall, context: &Context) -> Outcome {
    block_on(
        REGISTRY.resume(held, &held.approval().unwrap(), context, SystemTime::now(), granted).dispatch(safe),
    )
}

#[test]
fn a_disabled_capability_never_runs_even_with_a_handler_and_the_option() {
    let (safe, options) =
        (Safe::default(), Options { include_disabled_for_tests: true, ..Options::default() });
    let by_application = REGISTRY.call::<drill::Capability>(Default::default(), &owner()).options(options);
    for outcome in
        [block_on(by_application.dispatch(&safe)), dispatch(&safe, options, "aicf_safe_door_drill", "{}")]
    {
        assert!(outcome.decision().has_reason(ReasonCode::StatusDisabled), "{outcome}");
    }
    assert_eq!(safe.runs(), 0);
}

#[test]
fn a_subset_does_not_resume_a_call_outside_it() {
    let (safe, only): (_, Registry<Only<list::Capability>>) = (Safe::default(), REGISTRY.only());
    let held = hold(&safe);
    let resumption = only.resume(&held, &held.approval().unwrap(), &owner(), SystemTime::now(), granted);
    assert!(block_on(resumption.dispatch(&safe)).decision().has_reason(ReasonCode::CapabilityNotFound));
}

#[test]
fn an_approval_does_not_resume_an_equal_call() {
    let safe = Safe::default();
    let (first, second) = (hold(&safe), hold(&safe));
    let resumption =
        REGISTRY.resume(&second, &first.approval().unwrap(), &owner(), SystemTime::now(), granted);
    assert!(block_on(resumption.dispatch(&safe)).decision().has_reason(ReasonCode::ApprovalMismatch));
    assert!(resume(&safe, &second, &owner()).did_run());
}

#[test]
fn a_derived_key_reaches_no_log_and_the_hosts_own_does() {
    static EVENTS: Mutex<Vec<Event>> = Mutex::new(Vec::new());
    REGISTRY.set_observer(|event: &Event| EVENTS.lock().unwrap().push(event.clone())).unwrap();
    let safe = Safe::default();
    let held = hold(&safe);
    let key = held.idempotency_key().unwrap();
    for context in [owner().tenant("t2"), owner()] {
        assert!(!json!(resume(&safe, &held, &context).decision()).to_string().contains(key));
    }
    assert!(!json!(*EVENTS.lock().unwrap()).to_string().contains(key));

    let call = REGISTRY.call::<open::Capability>(open::Input { pin: "1234".into(), badge: None }, &owner());
    let stored = json!(pending(block_on(call.idempotency_key("ours").dispatch(&safe))));
    let mut held: PendingCall = serde_json::from_value(stored).unwrap();
    let _ = held.approve(&owner()).unwrap();
    assert!(resume(&safe, &held, &owner()).did_run());
    assert_eq!(json!(*EVENTS.lock().unwrap()).to_string().matches("\"ours\"").count(), 2);
}

#[test]
fn the_model_is_not_told_that_amended_arguments_were_used_when_nothing_ran() {
    let safe = Safe::default();
    let held = pending(dispatch(&safe, Options::default(), "aicf_safe_door_open", r#"{"pin": "1"}"#));
    let amended = block_on(REGISTRY.amend(&held, &owner(), r#"{"pin": "2"}"#, granted)).unwrap();
    let rejected = block_on(REGISTRY.reject(&amended, &owner(), None, granted)).unwrap();
    assert!(!rejected.model_text().contains("was used"));
    assert!(resume(&safe, &amended, &owner()).model_text().contains("was used"));
}

#[test]
fn media_in_amended_arguments_is_no_text_for_the_model() {
    let safe = Safe::default();
    let held = pending(dispatch(&safe, Options::default(), "aicf_safe_door_open", r#"{"pin": "1"}"#));
    let amended =
        block_on(REGISTRY.amend(&held, &owner(), r#"{"pin": "2", "badge": "QkFER0U="}"#, granted)).unwrap();
    let told: serde_json::Value = resume(&safe, &amended, &owner()).model_text().parse().unwrap();
    assert_eq!(
        told["amended_arguments"],
        json!({ "pin": "2", "badge": "[image/png, which could not be shown]" })
    );
    assert!(!Outcome::Pending(amended).model_text().contains("QkFER0U="));
}

#[test]
fn an_output_that_is_too_large_for_the_model_records_nothing() {
    let safe = Safe::default();
    let list = |max_result_bytes| {
        dispatch(&safe, Options { max_result_bytes, ..Options::default() }, "aicf_safe_contents_list", "{}")
    };
    assert!(matches!(
        [list(1), list(99), list(99)],
        [Outcome::InvalidOutput(_), Outcome::Completed(_), Outcome::Denied(_)]
    ));
}

#[test]
fn a_fraction_that_rounds_away_is_judged_as_the_integer_that_it_becomes() {
    assert!(list::Capability::parse(r#"{"shelf": 1.5}"#).is_ok());
    assert!(list::Capability::parse(r#"{"shelf": 1.00000000000000000001}"#).is_err());
    let input = list::Capability::parse(r#"{"filter": {"a": [1.00000000000000000001]}}"#).unwrap();
    assert_eq!(input.filter, Some(json!({ "a": [1] })));
}

#[test]
fn each_half_of_a_decision_can_be_had_alone() {
    let stranger = Context::new(aicf_runtime::AutonomyTier::A1);
    let request =
        aicf_runtime::Request::new(list::Capability::ID, aicf_runtime::Operation::Commit, &stranger);
    let halves = [REGISTRY.evaluate_policy(&request), REGISTRY.evaluate_lifecycle(&request)];
    let has = |code| halves.each_ref().map(|half| half.has_reason(code));
    assert_eq!(
        [has(ReasonCode::MissingPermission), has(ReasonCode::LifecycleNotSupported)],
        [[true, false], [false, true]]
    );
}
