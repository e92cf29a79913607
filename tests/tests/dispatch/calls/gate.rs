//! What reaches a handler on a model's first call.

use aicf_runtime::{Outcome, ReasonCode, Status};

use crate::bank::*;

const ACCOUNT: &str = r#"{"account": "A-1"}"#;

#[test]
fn an_allowed_read_runs_and_gives_its_typed_output() {
    let bank = Bank::default();
    let outcome = bank.dispatch(READ, ACCOUNT);
    bank.assert_ran_once(&outcome);
    assert_eq!(outcome.output::<read::Capability>().unwrap().receipt, "receipt-1");
    assert!(outcome.output::<prepare::Capability>().is_none());
    assert_eq!(outcome.decision().audit().status, Status::Allowed);
}

#[test]
fn a_read_with_a_true_deny_fact_never_reaches_the_handler() {
    let bank = Bank::frozen();
    bank.assert_denied(&bank.dispatch(READ, ACCOUNT), ReasonCode::DenyRuleMatched);
}

#[test]
fn a_call_whose_facts_fail_to_load_never_reaches_the_handler() {
    let bank = Bank::with(Fault::FactsFail);
    for (tool, arguments) in [(READ, ACCOUNT), (PREPARE, SMALL), (PREPARE, LARGE)] {
        bank.assert_denied(&bank.dispatch(tool, arguments), ReasonCode::FactsUnavailable);
    }
}

#[test]
fn an_unknown_deny_fact_denies() {
    let bank = Bank::with(Fault::FactsUnknown);
    bank.assert_denied(&bank.dispatch(READ, ACCOUNT), ReasonCode::MissingFact);
}

#[test]
fn a_null_or_absent_amount_does_not_slip_past_the_threshold() {
    let bank = Bank::default();
    for arguments in
        [ACCOUNT, r#"{"account": "A-1", "amount": null}"#, r#"{"account": "A-1", "amount": 100.01}"#]
    {
        assert_eq!(rules(&bank.hold(arguments)), [Some("large")], "{arguments}");
    }
    assert!(matches!(bank.dispatch(PREPARE, r#"{"account": "A-1", "amount": "250"}"#), Outcome::Refused(_)));
    assert_eq!(bank.runs(), 0);

    bank.assert_ran_once(&bank.dispatch(PREPARE, r#"{"account": "A-1", "amount": 100}"#));
}

#[test]
fn a_denied_call_is_not_pending_though_it_also_needs_approval() {
    let bank = Bank::frozen();
    bank.assert_denied(&bank.dispatch(PREPARE, LARGE), ReasonCode::DenyRuleMatched);
}

#[test]
fn a_model_cannot_call_the_commit() {
    let bank = Bank::default();
    let outcome = bank.dispatch("aicf_bank_transfer_commit", SMALL);
    assert!(
        matches!(&outcome, Outcome::Refused(refused) if refused.refusal().is_unknown_tool()),
        "{outcome}"
    );
    assert_eq!(bank.runs(), 0);
}

#[test]
fn a_pending_call_tells_a_reviewer_what_who_and_why() {
    let pending = Bank::flagged().hold(r#"{"amount": 2.5e2, "account": "A-1"}"#);
    assert_eq!(pending.capability_id(), "bank.transfer.prepare");
    assert_eq!(pending.arguments(), r#"{"account":"A-1","amount":250,"currency":"EUR"}"#);
    assert_eq!((pending.user_id(), pending.tenant_id()), (Some("u1"), Some("t1")));
    let needs: Vec<_> =
        pending.needs().iter().map(|need| (need.reason.as_str(), need.detail.as_deref())).collect();
    assert_eq!(needs, [("The amount is above 100.", None), ("The account is under review.", Some(SECRET))]);
}
