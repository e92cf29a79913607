//! Reviews that do not count, and leave the call as it was.

use aicf_runtime::{AutonomyTier, Context, Outcome, PendingCall, Provider, ReviewErrorKind};
use aicf_tests::safe::tools::REGISTRY;
use aicf_tests::safe::{Safe, owner};
use pollster::block_on;
use serde_json::json;

use crate::bank::{granted, pending};

/// It needs anyone's yes, and that of a guard, who may amend `pin`.
fn held() -> PendingCall {
    let safe = Safe::default();
    safe.alarm.store(true, std::sync::atomic::Ordering::SeqCst);
    let call = REGISTRY.toolset(Provider::Mcp, &owner()).call("aicf_safe_door_open", r#"{"pin": "1"}"#);
    pending(block_on(call.dispatch(&safe)))
}

fn guard() -> Context {
    owner().user("g1").permissions(["guard"])
}

#[test]
fn each_reviewer_who_may_not_approve_is_told_why() {
    let mut call = held();
    assert!(call.approve(&owner().user("u2")).unwrap().is_none());
    let before = json!(call);
    for (reviewer, kind) in [
        (Context::new(AutonomyTier::A1).tenant("t1").permissions(["guard"]), ReviewErrorKind::NoUser),
        (guard().tenant("t2"), ReviewErrorKind::OtherTenant),
        (guard().user("u2"), ReviewErrorKind::AlreadyApproved),
        (owner().user("u3"), ReviewErrorKind::NotQualified),
        (guard().user("u1"), ReviewErrorKind::NotQualified),
    ] {
        assert_eq!(call.approve(&reviewer).unwrap_err().kind(), kind);
        assert_eq!(json!(call), before);
    }
    assert_eq!(call.approve(&guard()).unwrap().unwrap().reviewers(), ["g1", "u2"]);
}

#[test]
fn an_amendment_keeps_to_what_may_be_amended() {
    let amend = |arguments| block_on(REGISTRY.amend(&held(), &guard(), arguments, granted));
    let kind = |arguments| amend(arguments).unwrap_err().kind();
    assert_eq!(kind(r#"{"pin": "1", "badge": "QQ=="}"#), ReviewErrorKind::NotAmendable);
    assert_eq!(kind(r#"{"pin": 2}"#), ReviewErrorKind::InvalidArguments);
    assert_eq!(amend(r#"{"pin": "2"}"#).unwrap().arguments(), r#"{"pin":"2"}"#);
}

#[test]
fn the_model_hears_the_reference_of_a_stored_call() {
    let mut call = held();
    call.set_reference("TICKET-7");
    let stored = serde_json::from_value(json!(call)).unwrap();
    assert!(Outcome::Pending(stored).model_text().contains("TICKET-7"));
}
