//! A resumed call is decided again, as things stand then.

use std::future::Ready;
use std::time::Duration;

use aicf_runtime::{AutonomyTier, HandlerError, Outcome, PendingCall, ReasonCode, RiskTier};
use pollster::block_on;
use serde_json::json;

use crate::bank::*;

fn never_claimed(id: String) -> Ready<Result<(), HandlerError>> {
    panic!("{id} was spent on a call that cannot run")
}

#[test]
fn an_approved_call_runs_with_what_the_reviewer_saw() {
    let bank = Bank::default();
    let held = bank.hold(r#"{"account": "A-1", "amount": null, "sequence": 9007199254740993, "labels": {"n": 18446744073709551615}}"#);
    bank.assert_ran_once(&bank.resume(&held, &held.approved(), &model()));

    let run = bank.last_run();
    let input = json!({ "account": "A-1", "amount": null, "currency": "EUR", "sequence": 9_007_199_254_740_993_i64, "labels": { "n": u64::MAX } });
    assert_eq!(run.input, input);
    assert_eq!(held.arguments().parse::<serde_json::Value>().unwrap(), input);
    assert_eq!(run.approval_id.as_deref(), Some(held.id()));
    assert_eq!(run.idempotency_key.as_deref(), held.idempotency_key());
}

#[test]
fn what_has_changed_since_denies_the_call_and_leaves_the_approval_unspent() {
    let held = Bank::default().hold(LARGE);
    let changes = [
        (Bank::default(), without_permissions(AutonomyTier::A2), ReasonCode::MissingPermission),
        (Bank::default(), model().risk_ceiling(RiskTier::Low), ReasonCode::RiskTierExceeded),
        (Bank::frozen(), model(), ReasonCode::DenyRuleMatched),
        (Bank::with(Fault::FactsFail), model(), ReasonCode::FactsUnavailable),
    ];
    for (bank, context, code) in changes {
        let resumption = REGISTRY.resume(&held, &held.approved(), &context, now(), never_claimed);
        bank.assert_denied(&block_on(resumption.dispatch(&bank)), code);
    }
}

#[test]
fn a_rejection_is_a_denial() {
    let bank = Bank::default();
    bank.assert_denied(&rejected(&bank.hold(LARGE)), ReasonCode::ApprovalRejected);
}

#[test]
fn a_need_that_appears_only_on_resume_pends_again() {
    let first = Bank::default().hold(LARGE).with_deadline(now() + Duration::from_secs(60));
    let bank = Bank::flagged();
    let resumption = REGISTRY.resume(&first, &first.approved(), &model(), now(), never_claimed);
    let second = pending(block_on(resumption.dispatch(&bank)));
    assert_eq!(rules(&second), [Some("large"), Some("flagged")]);
    assert_eq!(second.deadline(), first.deadline());

    assert_eq!(pending(bank.resume(&second, &first.approved(), &model())), second);
    assert_eq!(bank.runs(), 0);
    bank.assert_ran_once(&bank.resume(&second, &second.approved(), &model()));
}

#[test]
fn a_failed_claim_stops_the_call_even_when_the_need_has_gone() {
    let held = Bank::flagged().hold(SMALL);
    for bank in [Bank::flagged(), Bank::default()] {
        let spent = |id| async move { Err(HandlerError::new(format!("{id} is spent"))) };
        let outcome =
            block_on(REGISTRY.resume(&held, &held.approved(), &model(), now(), spent).dispatch(&bank));
        bank.assert_denied(&outcome, ReasonCode::ApprovalNotClaimed);
        assert!(
            outcome.error().unwrap().to_string().contains(&format!("{} is spent", held.id())),
            "{outcome}"
        );
    }
}

#[test]
fn a_models_call_resumes_under_the_models_tier_rule() {
    let (bank, context) = (Bank::default(), at_tier(AutonomyTier::A4));
    let held = pending(block_on(call(&context, PREPARE, LARGE).dispatch(&bank)));
    bank.assert_ran_once(&bank.resume(&held, &held.approved(), &context));
}

#[test]
fn stored_arguments_are_validated_again() {
    let bank = Bank::default();
    for arguments in [r#"{"account": 1}"#, r#"{"account": "A"#, "[]"] {
        let mut stored = json!(bank.hold(LARGE));
        stored["call"]["arguments"] = arguments.into();
        let held: PendingCall = serde_json::from_value(stored).unwrap();
        let outcome = bank.resume(&held, &held.approved(), &model());
        assert!(matches!(outcome, Outcome::Refused(_)), "{outcome}");
    }
    assert_eq!(bank.runs(), 0);
}

#[test]
fn whatever_can_be_pending_can_be_resumed() {
    for value in ["1e300", "-1.5e19", "1e19", "5e-324", "-0.0", "0.1", "123456789012345678"] {
        let bank = Bank::flagged();
        let held = bank.hold(&format!(
            r#"{{"account": "\u0000\"é😀", "amount": {value}, "labels": {{"": [{value}]}}}}"#
        ));
        let stored: PendingCall = serde_json::from_value(json!(held)).unwrap();
        bank.assert_ran_once(&bank.resume(&stored, &held.approved(), &model()));
    }
}
