//! Calls that the application makes itself.

use aicf_runtime::{ApplicationCall, AutonomyTier, Capability, Context, Outcome, ReasonCode};
use pollster::block_on;

use crate::bank::*;

fn input(amount: f64) -> commit::Input {
    commit::Input { account: "A-1".to_owned(), amount }
}

pub fn transfer<'a>(amount: f64) -> ApplicationCall<'a, commit::Capability> {
    REGISTRY.call(input(amount), &application())
}

#[test]
fn a_commit_waits_for_approval_and_then_gives_its_typed_output() {
    let bank = Bank::default();
    let error = block_on(transfer(5.0).run(&bank)).unwrap_err();
    let held = error.pending().unwrap();
    assert_eq!((rules(held), bank.runs()), (vec![None], 0));

    let output = block_on(transfer(5.0).approval(held.approved(), now(), granted).run(&bank)).unwrap();
    assert_eq!((output.receipt.as_str(), bank.runs()), ("receipt-1", 1));
}

#[test]
fn a_commits_approval_covers_neither_another_amount_nor_another_key_nor_another_tenant() {
    let bank = Bank::default();
    let approval = pending(block_on(transfer(5.0).dispatch(&bank))).approved();
    let elsewhere = REGISTRY.call(input(5.0), &application().tenant("t2"));
    for call in [transfer(6.0), transfer(5.0).idempotency_key("another key"), elsewhere] {
        let outcome = block_on(call.approval(approval.clone(), now(), granted).dispatch(&bank));
        bank.assert_denied(&outcome, ReasonCode::ApprovalMismatch);
    }
}

#[test]
fn approving_a_prepare_does_not_approve_its_commit() {
    let bank = Bank::default();
    let approval = bank.hold(LARGE).approved();
    let outcome = block_on(transfer(250.0).approval(approval, now(), granted).dispatch(&bank));
    bank.assert_denied(&outcome, ReasonCode::ApprovalMismatch);
}

#[test]
fn it_is_decided_at_the_contexts_own_tier_on_resuming_too() {
    let (bank, context) = (Bank::default(), at_tier(AutonomyTier::A4));
    let draft = |context: &Context| {
        REGISTRY.call::<prepare::Capability>(prepare::Capability::parse(LARGE).unwrap(), context)
    };
    bank.assert_denied(&block_on(draft(&context).dispatch(&bank)), ReasonCode::AutonomyExceeded);

    let held = pending(block_on(draft(&application()).dispatch(&bank)));
    bank.assert_denied(&bank.resume(&held, &held.approved(), &context), ReasonCode::AutonomyExceeded);
}

#[test]
fn typed_input_is_validated() {
    let bank = Bank::default();
    for amount in [0.0, f64::NAN, f64::INFINITY] {
        let outcome = block_on(transfer(amount).dispatch(&bank));
        assert!(matches!(outcome, Outcome::Refused(_)), "{amount}: {outcome}");
    }
    assert_eq!(bank.runs(), 0);
}

#[test]
fn the_registry_of_a_subset_makes_calls_too() {
    let call = REGISTRY.only::<commit::Capability>().call::<commit::Capability>(input(5.0), &application());
    assert!(matches!(block_on(call.dispatch(&Bank::default())), Outcome::Pending(_)));
}
