//! An approval holds for one call, by one requester, for a time.

use std::time::Duration;

use aicf_runtime::{Allowed, Approval, Handler, HandlerError, PendingCall, ReasonCode};
use pollster::block_on;
use serde_json::{Value, json};

use crate::bank::*;

mod next {
    aicf_runtime::include_aicf!("bundles/approvals_next");
}
use next::bank::transfer::prepare as next_prepare;

impl Handler<next_prepare::Capability> for Bank {
    async fn handle(
        &self,
        call: Allowed<next_prepare::Capability>,
    ) -> Result<next_prepare::Output, HandlerError> {
        let (receipt, _) = self.run(&call, json!(call.input()))?;
        Ok(next_prepare::Output { receipt })
    }
}

fn approved() -> (Bank, PendingCall, Approval) {
    let bank = Bank::default();
    let pending = bank.hold(LARGE);
    let approval = pending.approved();
    (bank, pending, approval)
}

fn edited(mut stored: Value, pointer: &str, value: Value) -> Value {
    *stored.pointer_mut(pointer).unwrap() = value;
    stored
}

fn edited_call(pending: &PendingCall, pointer: &str, value: Value) -> PendingCall {
    serde_json::from_value(edited(json!(pending), pointer, value)).unwrap()
}

#[test]
fn changed_arguments_are_refused() {
    let (bank, pending, approval) = approved();
    for amount in ["251", "5", "null"] {
        let changed =
            edited_call(&pending, "/call/arguments", pending.arguments().replace("250", amount).into());
        bank.assert_denied(&bank.resume(&changed, &approval, &model()), ReasonCode::ApprovalMismatch);
    }
}

#[test]
fn reordered_keys_and_respelled_numbers_are_not_refused() {
    let (bank, pending, approval) = approved();
    let reordered = r#"{ "currency": "EUR", "amount": 25.0e1, "account": "A-1" }"#;
    assert_eq!(bank.hold(reordered).arguments(), pending.arguments());
    let rewritten = edited_call(&pending, "/call/arguments", reordered.into());
    bank.assert_ran_once(&bank.resume(&rewritten, &approval, &model()));
}

#[test]
fn a_change_to_any_other_bound_part_is_refused() {
    let (bank, pending, approval) = approved();
    let changes = [
        ("/call/call_id", json!("call-2")),
        ("/call/idempotency_key", json!("another key")),
        ("/call/caller", json!("application")),
        ("/call/admitted", json!(["draft"])),
    ];
    for (pointer, value) in changes {
        let changed = edited_call(&pending, pointer, value);
        bank.assert_denied(&bank.resume(&changed, &approval, &model()), ReasonCode::ApprovalMismatch);
    }
}

#[test]
fn another_calls_approval_is_refused_even_for_equal_arguments() {
    let (bank, first, _) = approved();
    let twin = pending(block_on(call(&model(), PREPARE, LARGE).with_id("call-2").dispatch(&bank)));
    for other in [twin, bank.hold(r#"{"account": "A-2", "amount": 250}"#)] {
        bank.assert_denied(&bank.resume(&first, &other.approved(), &model()), ReasonCode::ApprovalMismatch);
    }
}

#[test]
fn another_user_or_tenant_is_refused() {
    let (bank, pending, approval) = approved();
    for (context, pointer, id) in
        [(model().user("u2"), "/call/user_id", "u2"), (model().tenant("t2"), "/call/tenant_id", "t2")]
    {
        for stored in [pending.clone(), edited_call(&pending, pointer, id.into())] {
            bank.assert_denied(&bank.resume(&stored, &approval, &context), ReasonCode::ApprovalMismatch);
        }
    }
}

#[test]
fn a_new_capability_version_is_refused() {
    let (bank, pending, approval) = approved();
    for stored in [pending.clone(), edited_call(&pending, "/call/capability_version", "1.1.0".into())] {
        let outcome =
            block_on(next::REGISTRY.resume(&stored, &approval, &model(), now(), granted).dispatch(&bank));
        bank.assert_denied(&outcome, ReasonCode::ApprovalMismatch);
    }
}

#[test]
fn a_capability_that_is_gone_is_refused() {
    let bank = Bank::default();
    let held = pending(block_on(crate::calls::application::transfer(5.0).dispatch(&bank)));
    let resumption = next::REGISTRY.resume(&held, &held.approved(), &application(), now(), granted);
    bank.assert_denied(&block_on(resumption.dispatch(&bank)), ReasonCode::CapabilityNotFound);
}

#[test]
fn an_approval_with_a_blank_id_is_refused() {
    let (bank, pending, approval) = approved();
    let blank = serde_json::from_value(edited(json!(approval), "/id", " ".into())).unwrap();
    bank.assert_denied(&bank.resume(&pending, &blank, &model()), ReasonCode::ApprovalMismatch);
}

#[test]
fn an_approval_cannot_be_widened_to_more_rules() {
    let (_, pending, approval) = approved();
    let widened =
        serde_json::from_value(edited(json!(approval), "/rules", json!(["large", "flagged"]))).unwrap();
    let bank = Bank::flagged();
    bank.assert_denied(&bank.resume(&pending, &widened, &model()), ReasonCode::ApprovalMismatch);
}

#[test]
fn a_passed_deadline_is_refused() {
    let (bank, pending, approval) = approved();
    let expired = pending.clone().with_deadline(now());
    // It makes no difference whether the call or the approval carries the deadline.
    for (call, approval) in
        [(&expired, expired.approved()), (&expired, approval), (&pending, expired.approved())]
    {
        bank.assert_denied(&bank.resume(call, &approval, &model()), ReasonCode::ApprovalExpired);
    }

    let extended =
        serde_json::from_value(edited(json!(expired.approved()), "/deadline", Value::Null)).unwrap();
    bank.assert_denied(&bank.resume(&pending, &extended, &model()), ReasonCode::ApprovalMismatch);

    let in_time = pending.with_deadline(now() + Duration::from_secs(1));
    bank.assert_ran_once(&bank.resume(&in_time, &in_time.approved(), &model()));
}
