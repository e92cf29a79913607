//! Runs the program.

use std::process::Command;

use aicf_runtime::serde_json::{self, Value, json};

#[test]
fn the_program_answers_with_the_notes_that_match() {
    let run = Command::new(env!("CARGO_BIN_EXE_macro-notes")).output().unwrap();
    assert!(run.status.success());
    let response: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(response["id"], 1);
    assert_eq!(
        response["result"]["structuredContent"],
        json!({ "notes": ["Buy green tea", "Descale the tea kettle"] })
    );
}
