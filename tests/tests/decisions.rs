//! Each step of a decision, from the cases in `cases/decisions.yaml`.
#![cfg(test)]

mod scratch;

use std::path::Path;

use aicf_runtime::Options;
use aicf_tools::{Bundle, DecisionRequest};
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    name: String,
    manifest: String,
    requests: Vec<(Map<String, Value>, String)>,
}

/// The decision for a plain `invoke` with `changes` made. A null removes its key.
fn decide(manifest: &str, changes: Map<String, Value>, options: Options) -> Value {
    let context = json!({ "autonomyTier": "A2", "permissions": ["book.read"] });
    let mut request =
        json!({ "capabilityId": "library.book.find", "operation": "invoke", "context": context, "args": {} });
    for (key, value) in changes {
        let is_of_context = !["capabilityId", "operation", "args", "facts", "approval", "idempotencyKey"]
            .contains(&key.as_str());
        let target = if is_of_context { &mut request["context"] } else { &mut request };
        target[key] = value;
    }
    request.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    let folder = scratch::folder([("capabilities/find.yaml", scratch::manifest(manifest))]);
    let bundle = Bundle::load(folder.path()).unwrap();
    let request =
        DecisionRequest::parse(bundle.catalog(), Path::new("request.json"), request.to_string().as_bytes())
            .unwrap();
    json!(request.decide(bundle.catalog(), options))
}

/// The status, then each reason as `code` or `code:rule`, with `?` after an entry of `requiredApprovals`.
fn summary(decision: &Value) -> String {
    let describe = |reason: &Value| {
        let rule = reason["rule"].as_str().map(|rule| format!(":{rule}")).unwrap_or_default();
        let mark = if decision["requiredApprovals"].as_array().unwrap().contains(reason) { "?" } else { "" };
        format!(" {}{rule}{mark}", reason["code"].as_str().unwrap())
    };
    let reasons: String = decision["reasons"].as_array().unwrap().iter().map(describe).collect();
    format!("{}{reasons}", decision["status"].as_str().unwrap())
}

#[test]
fn each_request_gets_its_status_and_reasons() {
    for group in serde_yaml::from_str::<Vec<Group>>(include_str!("cases/decisions.yaml")).unwrap() {
        for (changes, expected) in group.requests {
            let decision = decide(&group.manifest, changes.clone(), Options::default());
            assert_eq!(summary(&decision), expected, "{}: {changes:?}", group.name);
        }
    }
}

#[test]
fn each_option_admits_its_own_status_only() {
    let none = Options::default();
    let options = [
        ("draft", Options { include_draft: true, ..none }),
        ("experimental", Options { include_experimental: true, ..none }),
        ("deprecated", Options { include_deprecated: true, ..none }),
        ("disabled", Options { include_disabled_for_tests: true, ..none }),
    ];
    for (status, _) in options {
        for (admitted, options) in options {
            let expected =
                if admitted == status { "allowed".to_owned() } else { format!("denied status_{status}") };
            assert_eq!(summary(&decide(&format!("status: {status}"), Map::new(), options)), expected);
        }
    }
}

#[test]
fn a_reason_has_the_words_of_its_fact_or_else_of_its_rule() {
    let message = |fact: Value| {
        let changes = Map::from_iter([("facts".to_owned(), json!({ "lost": fact }))]);
        let manifest = "policy: { deny_if: [{ rule: lost, reason: The book is lost. }] }";
        decide(manifest, changes, Options::default())["reasons"][0]["message"].take()
    };
    assert_eq!(message(json!(true)), "The book is lost.");
    assert_eq!(message(json!({ "value": true, "reason": "Lost in May." })), "Lost in May.");
}

#[test]
fn the_policy_status_ignores_the_lifecycle() {
    let changes = [("operation", "commit"), ("idempotencyKey", "k1")]
        .map(|(key, value)| (key.to_owned(), json!(value)));
    let decision = decide("", Map::from_iter(changes), Options::default());
    assert_eq!(decision["policy"]["status"], "allowed");
    assert_eq!(decision["lifecycle"], json!({ "status": "denied", "reasons": decision["reasons"] }));
    let audit = json!({
        "capabilityId": "library.book.find",
        "operation": "commit",
        "status": "denied",
        "reasons": decision["reasons"],
        "idempotencyKey": "k1",
    });
    assert_eq!(decision["audit"], audit);
}
