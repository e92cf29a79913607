//! What the model is told, and what only the host is.

use aicf_runtime::{AutonomyTier, ErrorCode, HandlerError, Outcome, Provider};
use pollster::block_on;
use serde_json::json;

use crate::bank::*;

/// Outcomes with a detail that the host gets, each with the code that the model gets.
fn outcomes_with_details() -> Vec<(Outcome, &'static str, ErrorCode)> {
    let bank = Bank::default();
    let held = bank.hold(LARGE);
    let approval = held.approved();
    let unclaimed =
        REGISTRY.resume(&held, &approval, &model(), now(), |_| async { Err(HandlerError::new(SECRET)) });
    let faulty = |fault| Bank::with(fault).dispatch(PREPARE, SMALL);
    vec![
        (Bank::frozen().dispatch(PREPARE, SMALL), SECRET, ErrorCode::Denied),
        (Bank::flagged().dispatch(PREPARE, SMALL), SECRET, ErrorCode::ApprovalRequired),
        (Bank::flagged().resume(&held, &approval, &model()), SECRET, ErrorCode::ApprovalRequired),
        (
            bank.resume(&held, &approval, &without_permissions(AutonomyTier::A2)),
            "vault.draft",
            ErrorCode::Denied,
        ),
        (block_on(unclaimed.dispatch(&bank)), SECRET, ErrorCode::Denied),
        (faulty(Fault::FactsFail), SECRET, ErrorCode::Denied),
        (faulty(Fault::FactsUnknown), SECRET, ErrorCode::Denied),
        (faulty(Fault::HandlerFails), SECRET, ErrorCode::HandlerFailed),
        (faulty(Fault::HandlerExplains), SECRET, ErrorCode::HandlerFailed),
        (faulty(Fault::OutputTooLong), SECRET, ErrorCode::InvalidOutput),
        (faulty(Fault::OutputNotFinite), SECRET, ErrorCode::InvalidOutput),
    ]
}

/// All that the accessors give.
fn for_the_host(outcome: &Outcome) -> String {
    let reasons: String = outcome.decision().reasons().map(|reason| reason.message().into_owned()).collect();
    match outcome {
        Outcome::Pending(pending) => json!(pending.needs()).to_string(),
        Outcome::InvalidOutput(invalid) => invalid.output::<prepare::Capability>().unwrap().receipt.clone(),
        _ => format!("{reasons} {:?}", outcome.error().and_then(HandlerError::cause)),
    }
}

#[test]
fn no_providers_result_holds_what_is_for_the_host() {
    for (outcome, detail, code) in outcomes_with_details() {
        assert!(for_the_host(&outcome).contains(detail), "the host lacks the detail: {outcome:?}");
        for &provider in Provider::ALL {
            let toolset = REGISTRY.toolset(provider, &model());
            let sent = json!([toolset.result(&outcome), toolset.reply([&outcome])]).to_string();
            assert!(sent.contains(code.as_str()) && !sent.contains(detail), "{provider}: {sent}");
        }
    }
}

#[test]
fn the_model_gets_a_rules_reason_and_what_a_handler_marks_for_it() {
    let message = |bank: Bank| bank.dispatch(PREPARE, SMALL).model_error().unwrap().message;
    assert_eq!(message(Bank::frozen()), "The call was denied and did not run. The account is frozen.");
    assert_eq!(message(Bank::with(Fault::HandlerExplains)), "The bank is closed.");
}

#[test]
fn an_invalid_output_says_that_the_action_ran_and_stays_with_the_host() {
    for fault in [Fault::OutputTooLong, Fault::OutputNotFinite] {
        let bank = Bank::with(fault);
        let outcome = bank.dispatch(PREPARE, SMALL);
        assert!(outcome.model_text().contains("did run") && outcome.did_run() && bank.runs() == 1);
        let Outcome::InvalidOutput(invalid) = outcome else { panic!("{outcome}") };
        assert!(invalid.output::<prepare::Capability>().unwrap().receipt.starts_with(SECRET));
        assert_eq!(invalid.diagnostics().len(), 1);
    }
}

#[test]
fn a_call_is_answered_once_and_its_later_outcome_is_a_new_message() {
    let (bank, toolset) = (Bank::default(), REGISTRY.toolset(Provider::Anthropic, &model()));
    let first = bank.dispatch(PREPARE, LARGE);
    assert_eq!(toolset.reply([&first])[0]["content"][0]["tool_use_id"], "call-1");

    let held = pending(first);
    let approval = held.approved();
    let later = [
        (bank.resume(&held, &approval, &model()), "receipt-1"),
        (Bank::flagged().resume(&held, &approval, &model()), "under review"),
        (rejected(&held), "The approval was refused."),
    ];
    for (outcome, expected) in later {
        let sent = json!(toolset.reply([&outcome])).to_string();
        assert!(
            sent.contains(expected) && sent.contains("call-1") && !sent.contains("tool_result"),
            "{sent}"
        );
    }
}
