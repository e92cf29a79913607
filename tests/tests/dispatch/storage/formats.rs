//! Pending calls and approvals as stored data.

use std::process::Command;
use std::{env, fs};

use aicf_runtime::{Approval, Operation, PendingCall};
use serde_json::{Value, json};

use crate::bank::*;

/// Hosts have data like this in their stores. Never edit it: a new format gets a new file.
fn format_1() -> Vec<Value> {
    serde_json::from_str(include_str!("format-1.json")).unwrap()
}

#[test]
fn a_pending_call_written_by_one_process_resumes_in_another() {
    const FILE_TO_WRITE: &str = "AICF_TEST_PENDING_FILE";
    let bank = Bank::default();
    if let Some(path) = env::var_os(FILE_TO_WRITE) {
        return fs::write(path, serde_json::to_vec(&bank.hold(LARGE)).unwrap()).unwrap();
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pending.json");
    let writer = Command::new(env::current_exe().unwrap())
        .args(["--exact", "storage::formats::a_pending_call_written_by_one_process_resumes_in_another"])
        .env(FILE_TO_WRITE, &path)
        .output()
        .unwrap();
    assert!(writer.status.success(), "{writer:?}");

    let held: PendingCall = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    bank.assert_ran_once(&bank.resume(&held, &held.approved(), &model()));
}

#[test]
fn calls_and_approvals_in_format_1_still_resume() {
    let bank = Bank::default();
    for stored in format_1() {
        let held: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
        let approval: Approval = serde_json::from_value(stored["approval"].clone()).unwrap();
        let context = if held.operation() == Operation::Commit { application() } else { model() };
        let outcome = bank.resume(&held, &approval, &context);
        assert!(outcome.did_run(), "{outcome}");
    }
    assert_eq!(bank.runs(), 3);
}

#[test]
fn a_version_1_approval_spends_its_own_id_and_a_version_1_call_can_be_reviewed() {
    let stored = &format_1()[0];
    let held: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
    let approval: Approval = serde_json::from_value(stored["approval"].clone()).unwrap();
    let copy: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
    for (approval, spent) in [(approval, "a1"), (held.approved(), copy.id())] {
        let bank = Bank::default();
        bank.assert_ran_once(&bank.resume(&held, &approval, &model()));
        assert_eq!(bank.last_run().approval_id.as_deref(), Some(spent));
    }
}

/// The same goes for this file and the next.
#[test]
fn calls_and_approvals_in_format_2_resume() {
    let stored: Value = serde_json::from_str(include_str!("format-2.json")).unwrap();
    let held: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
    let approval: Approval = serde_json::from_value(stored["approval"].clone()).unwrap();
    assert_eq!(json!({ "pending": held, "approval": held.approved() }), stored);
    let bank = Bank::default();
    bank.assert_ran_once(&bank.resume(&held, &approval, &model()));
}

#[test]
fn calls_and_approvals_in_format_3_resume_and_are_what_is_written_today() {
    let bank = Bank::default();
    let stored: Value = serde_json::from_str(include_str!("format-3.json")).unwrap();
    let held: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
    let approval: Approval = serde_json::from_value(stored["approval"].clone()).unwrap();
    let mut today = json!(bank.hold(LARGE).with_deadline(held.deadline().unwrap()));
    today["id"] = held.id().into();
    assert_eq!(json!({ "pending": today, "approval": held.approved() }), stored);
    bank.assert_ran_once(&bank.resume(&held, &approval, &model()));
}

#[test]
fn an_unknown_version_gets_a_clear_error_whatever_else_has_changed() {
    // A store may reorder keys, so the version need not come first.
    let newer = r#"{"call": "reshaped", "deadline": "2031-01-01T00:00:00Z", "format_version": 4}"#;
    let errors = [
        serde_json::from_str::<PendingCall>(newer).unwrap_err(),
        serde_json::from_str::<Approval>(newer).unwrap_err(),
    ];
    for error in errors {
        assert!(
            error.to_string().starts_with("unknown `format_version` 4: this aicf-runtime reads"),
            "{error}"
        );
    }
}
