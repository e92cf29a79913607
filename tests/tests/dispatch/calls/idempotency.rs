//! Derived idempotency keys. Hosts store them, so the pinned values must never change.

use aicf_runtime::Context;
use pollster::block_on;

use crate::bank::*;

fn key_as(context: &Context, tool: &str, arguments: &str) -> String {
    let outcome = block_on(call(context, tool, arguments).dispatch(&Bank::default()));
    outcome.decision().idempotency_key().unwrap_or_else(|| panic!("no key: {outcome}")).to_owned()
}

fn key(members: &str) -> String {
    key_as(&model(), PREPARE, &format!(r#"{{"account": "A-1", {members}}}"#))
}

#[test]
fn keys_are_the_sha_256_of_the_documented_text() {
    // {"capability":"bank.transfer.prepare","fields":{"account":"A-1","amount":250,"currency":"EUR"},"tenant":"t1"}
    assert_eq!(
        key_as(&model(), PREPARE, LARGE),
        "dfa0c11b4a55109bac9cce3b4f63e5ff3d0ceaa366321fe1d117c7d7a1221d35"
    );
    // {"capability":"bank.account.read","fields":{"account":"A-1"},"tenant":"t1","user":"u1"}
    assert_eq!(
        key_as(&model(), READ, r#"{"account": "A-1"}"#),
        "26ff8302b7f52d7c8233a32f30185eda0f36b5fb53e55347cb84193b856abc77"
    );
}

#[test]
fn a_key_depends_on_values_and_not_on_how_they_are_written() {
    let groups: [&[&str]; 9] = [
        &[
            r#""amount": 250"#,
            r#""amount": 250.0"#,
            r#""amount": 2.5E+2"#,
            r#""currency": "\u0045UR", "amount": 25000e-2"#,
            r#""amount": 250, "sequence": 7"#,
        ],
        &[r#""amount": 250, "currency": "USD""#],
        &[r#""amount": 0"#, r#""amount": -0"#, r#""amount": -0.0"#, r#""amount": 0e5"#],
        &[r#""amount": 0.1"#, r#""amount": 1e-1"#, r#""amount": 0.10000000000000000001"#],
        &[r#""amount": 1e19"#, r#""amount": 10000000000000000000"#, r#""amount": 10000000000000000001"#],
        &[r#""amount": 1e21"#, r#""amount": 1000000000000000000000"#],
        &[r#""amount": null"#],
        &[r#""currency": "EUR""#],
        &[
            r#""labels": {"a": [1, {"x": 1, "y": 2}], "b": 2}"#,
            r#""labels": {"b": 2.0, "a": [1e0, {"y": 2, "x": 1}]}"#,
        ],
    ];
    let mut seen = Vec::new();
    for group in groups {
        let first = key(group[0]);
        assert!(!seen.contains(&first), "{} has the key of another value", group[0]);
        for spelling in group {
            assert_eq!(key(spelling), first, "{spelling}");
        }
        seen.push(first);
    }
}

#[test]
fn tenants_never_share_a_key_and_users_share_only_a_writes() {
    for (tool, arguments, is_shared) in [(PREPARE, SMALL, true), (READ, r#"{"account": "A-1"}"#, false)] {
        let own = key_as(&model(), tool, arguments);
        assert_ne!(key_as(&model().tenant("t2"), tool, arguments), own);
        assert_eq!(key_as(&model().user("u2"), tool, arguments) == own, is_shared, "{tool}");
    }
}

#[test]
fn the_hosts_key_reaches_the_handler_across_an_approval_unless_it_is_blank() {
    for (given, expected) in [("own key", "own key".to_owned()), (" ", key_as(&model(), PREPARE, LARGE))] {
        let bank = Bank::default();
        let held = pending(block_on(call(&model(), PREPARE, LARGE).idempotency_key(given).dispatch(&bank)));
        bank.assert_ran_once(&bank.resume(&held, &held.approved(), &model()));
        assert_eq!(bank.last_run().idempotency_key, Some(expected));
    }
}
