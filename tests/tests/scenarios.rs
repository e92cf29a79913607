//! The scenarios of the examples, and how a failing one is reported.
#![cfg(test)]

mod scratch;

use std::fs;

use aicf_runtime::Provider;
use aicf_tools::{Bundle, scenarios};
use serde_json::json;

#[test]
fn every_example_has_scenarios_that_pass_and_exercise_each_rule() {
    let examples = fs::read_dir("../examples").unwrap().map(|example| example.unwrap().path().join("aicf"));
    for folder in examples {
        let bundle = Bundle::load(&folder).unwrap();
        let report = scenarios::run(&bundle, Provider::Mcp);
        assert!(report.passed() && report.unexercised.is_empty(), "{}\n{report}", folder.display());
        assert!(bundle.warnings().is_empty(), "{}", bundle.report().render(false));
    }
}

#[test]
fn a_missed_expectation_fails_and_says_where() {
    let manifest = scratch::manifest(
        "policy: { deny_if: [{ rule: many, reason: Why., field: copies, operator: gt, value: 9 }, { rule: unused, reason: Why., when: 'false' }] }",
    );
    let steps = "[{ call: library.book.find, args: { copies: 10 }, expect: completed }, { call: library.book.find, args: { copies: 1 }, rules: [many] }]";
    let scenario = format!(
        "scenarios: [{{ name: wrong, context: {{ autonomyTier: A2, permissions: [book.read] }}, steps: {steps} }}]"
    );
    let folder = scratch::folder([("capabilities/find.yaml", manifest), ("scenarios/all.yaml", scenario)]);
    let report = scenarios::run(&Bundle::load(folder.path()).unwrap(), Provider::Mcp);
    let text = report.to_string();
    assert!(
        text.contains("step 1, library.book.find: expected completed, found denied")
            && text.contains("step 2, "),
        "{text}"
    );
    assert_eq!(
        (&json!(report)["passed"], &json!(report)["unexercised"]),
        (&json!(false), &json!(["library.book.find: unused"]))
    );
}
