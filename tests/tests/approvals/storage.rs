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
        .args(["--exact", "storage::a_pending_call_written_by_one_process_resumes_in_another"])
        .env(FILE_TO_WRITE, &path)
        .output()
        .unwrap();
    assert!(writer.status.success(), "{writer:?}");

    let held: PendingCall = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    bank.assert_ran_once(&bank.resume(&held, &held.approve("a1"), &model()));
}

#[test]
fn calls_and_approvals_in_format_1_still_resume() {
    let bank = Bank::default();
    for stored in format_1() {
        let held: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
        let approval: Approval = serde_json::from_value(stored["approval"].clone()).unwrap();
        assert_eq!(held.approve(approval.id()), approval);
        let context = if held.operation() == Operation::Commit { application() } else { model() };
        let outcome = bank.resume(&held, &approval, &context);
        assert!(outcome.did_run(), "{outcome}");
    }
    assert_eq!(bank.runs(), 3);
}

#[test]
fn what_is_written_today_is_format_1() {
    let held = Bank::default().hold(LARGE);
    assert_eq!(json!({ "pending": held, "approval": held.approve("a1") }), format_1()[0]);
}

#[test]
fn an_unknown_version_gets_a_clear_error_whatever_else_has_changed() {
    // A store may reorder keys, so the version need not come first.
    let newer = r#"{"call": "reshaped", "deadline": "2031-01-01T00:00:00Z", "format_version": 2}"#;
    let errors = [
        serde_json::from_str::<PendingCall>(newer).unwrap_err(),
        serde_json::from_str::<Approval>(newer).unwrap_err(),
    ];
    for error in errors {
        assert!(
            error.to_string().starts_with("unknown `format_version` 2: this aicf-runtime reads version 1"),
            "{error}"
        );
    }
}
