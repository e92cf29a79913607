//! `aicf diff` on everything but schemas.

use serde_json::{Value, json};

use crate::project::{Project, assert_classes};

const ID: &str = "shop.order.pay";

fn rule(list: &str, mut rule: Value) -> Value {
    (rule["rule"], rule["reason"]) = (json!("guard"), json!("Why."));
    json!({ "policy": { list: [rule] }, "input_schema": { "type": "object", "properties": { "n": { "type": "number" }, "m": { "type": "number" } } } })
}

fn denies(operator: &str, value: Value) -> Value {
    rule("deny_if", json!({ "field": "n", "operator": operator, "value": value }))
}

fn projects(old: &Value, new: &Value) -> Project {
    let project = Project::new();
    project.capability("old", ID, old);
    project.capability("new", ID, new);
    project
}

#[test]
fn each_weaker_safeguard_is_loosened_and_its_reverse_is_compatible() {
    let key = |fields: Value| json!({ "idempotency": { "required": true, "key_fields": fields }, "input_schema": { "type": "object", "properties": { "n": {} } } });
    let pairs = [
        (json!({ "authorization": { "permissions": ["shop.use", "admin"] } }), json!({})),
        (json!({ "authorization": { "data_scope": ["own"] } }), json!({})),
        (json!({}), json!({ "authorization": { "tenant_scoped": false } })),
        (json!({}), json!({ "authorization": { "requires_user_context": false } })),
        (json!({ "policy": { "approval_required": true } }), json!({})),
        (json!({ "policy": { "max_autonomy_tier": "A1" } }), json!({})),
        (
            json!({ "policy": { "max_autonomy_tier": "A1" } }),
            json!({ "policy": { "max_autonomy_tier": "A2" } }),
        ),
        (json!({ "idempotency": { "required": true } }), json!({})),
        (key(json!(["n"])), key(json!([]))),
        (json!({}), json!({ "risk_tier": "low" })),
        (json!({}), json!({ "autonomy_tier": "A3" })),
        (json!({ "policy": { "expires_after": "1h" } }), json!({ "policy": { "expires_after": "never" } })),
        (json!({}), json!({ "lifecycle": { "audit": false } })),
        (json!({ "status": "deprecated" }), json!({})),
        (json!({ "policy": { "deny_if": [{ "rule": "frozen", "reason": "Why." }] } }), json!({})),
        (
            json!({ "policy": { "approval_required_if": [{ "rule": "new_payee", "reason": "Why." }] } }),
            json!({}),
        ),
        (rule("deny_if", json!({})), rule("approval_required_if", json!({}))),
        (rule("deny_if", json!({})), rule("deny_if", json!({ "missing_behavior": "ignore" }))),
        (denies("gt", json!(100)), denies("gt", json!(100.5))),
        (denies("gte", json!(100)), denies("gt", json!(100))),
        (denies("lt", json!(0)), denies("lt", json!(-1))),
        (denies("in", json!([1, 2])), denies("eq", json!(1))),
        (denies("neq", json!(1)), denies("not_in", json!([1, 2]))),
    ];
    let cases = pairs.into_iter().flat_map(|(strict, loose)| {
        [(strict.clone(), loose.clone(), "loosened"), (loose, strict, "compatible")]
    });
    assert_classes(&cases.collect::<Vec<_>>());
}

#[test]
fn what_cannot_be_classified_is_breaking_and_wording_is_compatible() {
    assert_classes(&[
        (json!({}), json!({ "capability_type": "human_handoff" }), "breaking"),
        (json!({}), json!({ "lifecycle": { "prepare": true } }), "breaking"),
        (denies("gt", json!(1)), denies("lt", json!(1)), "loosened"),
        (
            denies("gt", json!(1)),
            rule("deny_if", json!({ "field": "m", "operator": "gt", "value": 1 })),
            "loosened",
        ),
        (
            denies("gt", json!(1)),
            rule("deny_if", json!({ "field": "args.n", "operator": "gt", "value": 1.0 })),
            "unchanged",
        ),
        (json!({}), json!({ "summary": "Other.", "tags": ["a"] }), "compatible"),
        (json!({ "status": "draft" }), json!({}), "loosened"),
        (json!({}), json!({ "status": "draft" }), "breaking"),
        (
            json!({ "observability": { "log_inputs": "none" } }),
            json!({ "observability": { "log_inputs": "redacted" } }),
            "loosened",
        ),
        (json!({}), json!({}), "unchanged"),
    ]);
}

#[test]
fn a_removed_deny_rule_and_a_changed_permission_fail_whatever_the_version() {
    let old =
        json!({ "version": "9.0.0", "policy": { "deny_if": [{ "rule": "frozen", "reason": "Why." }] } });
    let new = |version| json!({ "version": version, "authorization": { "permissions": ["shop.browse"] } });
    let text = projects(&old, &new("9.1.0")).aicf("diff old new").exits(1).stdout;
    let expected = "Diff failed: 0 breaking, 2 loosened, 2 compatible.

capability shop.order.pay
- loosened: authorization.permissions: `shop.use` removed
- loosened: policy.deny_if: `frozen` removed
  for example: {}
- compatible: version: 9.0.0 → 9.1.0
- compatible: authorization.permissions: `shop.browse` added
";
    assert!(text.starts_with(expected), "{text}");
    let announced = projects(&old, &new("10.0.0")).aicf("diff old new --format json").exits(1).json();
    assert_eq!(announced["summary"]["loosened"], 2);
}

#[test]
fn removing_a_capability_blocks_unless_it_was_deprecated_or_disabled() {
    for (status, code) in [("active", 1), ("deprecated", 0), ("disabled", 0)] {
        let project = projects(&json!({}), &json!({}));
        project.capability("old", "shop.order.old", &json!({ "status": status }));
        assert_eq!(
            project.aicf("diff old new --format json").exits(code).json()["changes"][0]["class"],
            "breaking"
        );
    }
}

#[test]
fn options_that_rename_or_withhold_a_tool_are_breaking() {
    for (options, path) in [("name_prefix: shop_", "tool name"), ("providers: [mcp]", "providers")] {
        let project = projects(&json!({}), &json!({}));
        project.write("new/aicf.yaml", options);
        assert_eq!(project.aicf("diff old new --format json").exits(1).json()["changes"][0]["path"], path);
    }
}

#[test]
fn a_raised_threshold_has_an_example_that_keeps_to_multiple_of() {
    for (step, [old, new], example) in
        [(7.0, [10.0, 20.0], 14.0), (0.1, [0.2, 0.35], 0.3), (250.0, [900.0, 1100.0], 1000.0)]
    {
        let [old, new] = [old, new].map(|limit| {
            let mut manifest = denies("gt", json!(limit));
            manifest["input_schema"]["properties"]["n"]["multipleOf"] = json!(step);
            manifest["input_schema"]["required"] = json!(["n"]);
            manifest
        });
        let diff = projects(&old, &new).aicf("diff old new --format json").exits(1).json();
        assert_eq!(diff["changes"][0]["example"]["n"].as_f64(), Some(example), "{diff}");
    }
}
