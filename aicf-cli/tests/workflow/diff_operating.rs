//! Changes to requests, hidden fields, logs, repeats and grants, which let more through with no rule edited.

use serde_json::{Value, json};

use crate::project::{Project, assert_classes};

#[test]
fn another_request_is_loosened() {
    let request = |method: &str, note: u8| json!({ "extensions": { "note": note, "http": { "method": method, "path": "/a" } } });
    assert_classes(&[
        (request("GET", 1), request("DELETE", 1), "loosened"),
        (request("GET", 1), request("GET", 2), "compatible"),
    ]);
}

#[test]
fn a_field_that_one_branch_of_a_union_no_longer_hides_is_loosened() {
    let union = |hides: [bool; 2]| {
        let branch = |tag: &str, hides: bool| {
            let pay = if hides {
                json!({ "type": "string", "x-permission": "hr" })
            } else {
                json!({ "type": "string" })
            };
            json!({ "type": "object", "required": ["kind"], "properties": { "kind": { "const": tag }, "pay": pay } })
        };
        json!({ "output_schema": { "oneOf": [branch("a", hides[0]), branch("b", hides[1])] } })
    };
    assert_classes(&[
        (union([true, true]), union([false, true]), "loosened"),
        (union([true, false]), union([false, true]), "loosened"),
        (union([true, false]), union([true, false]), "unchanged"),
        (union([true, false]), union([true, true]), "compatible"),
    ]);
}

#[test]
fn logging_an_enum_that_was_hidden_is_loosened() {
    let logging = |schema: Value| json!({ "input_schema": { "properties": { "a": schema } }, "observability": { "log_inputs": "redacted" } });
    assert_classes(&[(
        logging(json!({ "enum": [1, 2], "x-log": false })),
        logging(json!({ "enum": [1, 2] })),
        "loosened",
    )]);
}

/// Whether `diff` passes the change, between two bundles with a journal.
fn passes(old: &Value, new: &Value) -> bool {
    let project = Project::new();
    for (bundle, changes) in [("old", old), ("new", new)] {
        project.write(&format!("{bundle}/aicf.yaml"), "journal: true");
        project.capability(bundle, "shop.file.put", changes);
    }
    project.aicf("diff old new --format json").json()["passed"].as_bool().unwrap()
}

#[test]
fn a_path_that_changes_what_repeats_or_what_a_grant_covers_is_loosened() {
    let tool = |file: &Value, more: &Value| {
        let mut tool = more.clone();
        tool["input_schema"] = json!({ "required": ["file"], "properties": { "file": file } });
        tool
    };
    let (plain, path) = (json!({ "type": "string" }), json!({ "type": "string", "format": "path" }));
    let keyed = json!({ "idempotency": { "required": true, "key_fields": ["file"] } });
    assert!(!passes(&tool(&path, &keyed), &tool(&plain, &keyed)));
    assert!(passes(&tool(&plain, &keyed), &tool(&path, &keyed)));
    let remembered = json!({ "policy": { "approval_required": true, "reviewers": { "remember": { "by": ["file"], "for": "1d" } } } });
    assert!(!passes(&tool(&plain, &remembered), &tool(&path, &remembered)));
    assert!(passes(&tool(&path, &remembered), &tool(&plain, &remembered)));
}

#[test]
fn merging_two_rules_that_remember_is_loosened() {
    let holding = |conditions: &[&str]| {
        let reviewers = json!({ "remember": { "by": ["n"], "for": "1d" } });
        let rule = |(number, when)| json!({ "rule": format!("r{number}"), "reason": "Why.", "when": when, "reviewers": reviewers });
        json!({
            "input_schema": { "required": ["n"], "properties": { "n": { "type": "integer" } } },
            "policy": { "approval_required_if": conditions.iter().enumerate().map(rule).collect::<Vec<_>>() },
        })
    };
    let two = holding(&["args.n > 9", "args.n < 0"]);
    assert!(!passes(&two, &holding(&["args.n > 9 || args.n < 0"])));
    assert!(passes(&two, &holding(&["args.n > 5", "args.n < 0"])));
}
