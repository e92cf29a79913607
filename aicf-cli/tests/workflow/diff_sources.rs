//! `aicf diff` on what feeds a rule that is itself unchanged: facts, attributes and history.

use serde_json::{Value, json};

use crate::project::{Project, assert_classes};

fn denies(when: &str) -> Value {
    json!({ "deny_if": [{ "rule": "guard", "reason": "Why.", "when": when }] })
}

#[test]
fn a_new_default_or_a_wider_range_of_a_fact_is_loosened_where_it_is_read() {
    let fact = |properties: Value| json!({ "facts": { "card": { "type": "object", "properties": properties } }, "policy": denies("facts.card.n * 2 > 9") });
    let read = |schema: Value| fact(json!({ "n": schema }));
    let beside = |schema: Value| fact(json!({ "n": { "type": "integer" }, "note": schema }));
    let (any, positive) = (json!({ "type": "integer" }), json!({ "type": "integer", "minimum": 1 }));
    assert_classes(&[
        (
            read(json!({ "type": "integer", "default": 9 })),
            read(json!({ "type": "integer", "default": 0 })),
            "loosened",
        ),
        (read(any.clone()), read(json!({ "type": "integer", "default": 0 })), "loosened"),
        (read(positive.clone()), read(any.clone()), "loosened"),
        (read(any.clone()), read(positive.clone()), "compatible"),
        (beside(positive), beside(any.clone()), "compatible"),
        (read(any), read(json!({ "type": "integer", "description": "More words." })), "unchanged"),
    ]);
}

#[test]
fn a_wider_attribute_of_the_caller_is_loosened() {
    let project = Project::new();
    for (bundle, roles) in [("old", "[agent, lead]"), ("new", "[agent, lead, agent_trainee]")] {
        project.write(&format!("{bundle}/aicf.yaml"), format!("caller: {{ role: {{ enum: {roles} }} }}"));
        project.capability(
            bundle,
            "shop.order.pay",
            &json!({ "policy": denies("caller.role.endsWith('agent')") }),
        );
    }
    assert!(project.aicf("diff old new").exits(1).stdout.contains("loosened: caller.role: widened"));
}

#[test]
fn widening_a_recorded_argument_is_loosened() {
    let budget = |cents: Value| {
        json!({
                   "input_schema": { "required": ["cents"], "properties": { "cents": cents } },
                   "records": { "before": { "spent": "args.cents" } },
                   "policy": denies("conversation.spent.sum() > 100"),
        "allow": ["negative_amount"],
               })
    };
    assert_classes(&[(
        budget(json!({ "type": "integer", "minimum": 1 })),
        budget(json!({ "type": "integer" })),
        "loosened",
    )]);
}

#[test]
fn a_new_capability_that_writes_what_rules_read_is_loosened() {
    let project = Project::new();
    let writer = json!({ "records": { "before": { "verified": true } } });
    for bundle in ["old", "new"] {
        project.capability(bundle, "shop.user.verify", &writer);
        project.capability(
            bundle,
            "shop.user.change",
            &json!({ "policy": denies("size(conversation.verified) == 0") }),
        );
    }
    project.capability("new", "shop.user.peek", &writer);
    assert!(
        project.aicf("diff old new").exits(1).stdout.contains("loosened: records.before: `verified` added")
    );

    project.aicf("diff old new --accept reviewed").exits(0);
}

#[test]
fn a_changed_description_template_is_a_change() {
    let project = Project::new();
    for (bundle, template) in [("old", "{{ summary }}"), ("new", "{{ id }}")] {
        project.write(&format!("{bundle}/aicf.yaml"), "description_template: tool.j2");
        project.write(&format!("{bundle}/tool.j2"), template);
        project.capability(bundle, "shop.order.pay", &json!({}));
    }
    assert!(project.aicf("diff old new").exits(0).stdout.contains("compatible: description: changed"));
}

#[test]
fn showing_the_undeclared_members_of_an_object_is_loosened() {
    let logs = |is_shown: bool| {
        let member = json!({ "type": "object", "properties": { "name": { "type": "string", "x-log": is_shown }, "key": { "type": "string", "x-log": false } } });
        let map = json!({ "type": "object", "x-log": true, "additionalProperties": member });
        json!({ "input_schema": { "properties": { "users": map } }, "observability": { "log_inputs": "redacted" } })
    };
    assert_classes(&[(logs(false), logs(true), "loosened")]);
}

#[test]
fn a_uuid_that_is_no_longer_held_in_lower_case_is_loosened() {
    let (plain, patterned) = (
        json!({ "type": "string", "format": "uuid" }),
        json!({ "type": "string", "format": "uuid", "pattern": "-" }),
    );
    let fact =
        |schema| json!({ "facts": { "owner": schema }, "policy": denies("facts.owner.startsWith('a')") });
    assert_classes(&[(fact(plain), fact(patterned), "loosened")]);
}

#[test]
fn widening_what_a_condition_reads_of_a_list_or_a_map_is_loosened() {
    let (positive, any) = (json!({ "type": "integer", "minimum": 1 }), json!({ "type": "integer" }));
    let lines = |cents: &Value, weight: &Value| {
        let properties = json!({ "kind": { "type": "string" }, "cents": cents, "weight": weight });
        json!({ "type": "array", "items": { "type": "object", "required": ["kind", "cents", "weight"], "properties": properties } })
    };
    let tuple = |item: &Value| json!({ "type": "array", "prefixItems": [item], "items": positive });
    let map = |member: &Value| json!({ "type": "object", "additionalProperties": member });
    let sized = |min: u8, max: u8| json!({ "type": "array", "items": any, "minItems": min, "maxItems": max });
    let (strict, any_cents, any_weight) =
        (lines(&positive, &positive), lines(&any, &positive), lines(&positive, &any));
    let cases = [
        ("facts.v.filter(l, l.kind == 'a').map(l, l.cents).sum() > 100", &strict, &any_cents, "loosened"),
        ("facts.v.filter(l, l.kind == 'a').map(l, l.cents).sum() > 100", &strict, &any_weight, "compatible"),
        ("facts.v.filter(l, l.kind == 'a').exists(l, l.cents > 0)", &strict, &any_cents, "loosened"),
        ("facts.v.filter(l, l.kind == 'a').exists(l, l.cents > 0)", &strict, &any_weight, "compatible"),
        ("facts.v.filter(l, l.kind == 'a')[0].cents > 0", &strict, &any_cents, "loosened"),
        ("size(facts.v.filter(l, l.cents > 0)) > 0", &strict, &any_cents, "loosened"),
        ("facts.v.exists(n, n > 0)", &tuple(&positive), &tuple(&any), "loosened"),
        ("facts.v.cap * 2 > 0", &map(&positive), &map(&any), "loosened"),
        ("facts.v.exists(n, n > 0)", &sized(1, 5), &sized(0, 5), "loosened"),
        ("size(facts.v) >= 1", &sized(1, 5), &sized(0, 5), "loosened"),
        ("size(facts.v) == 5", &sized(1, 5), &sized(1, 9), "loosened"),
        ("facts.v.exists(n, n > 0)", &sized(1, 5), &sized(1, 9), "compatible"),
    ];
    let fact = |when, v: &Value| json!({ "facts": { "v": v }, "policy": denies(when) });
    assert_classes(&cases.map(|(when, old, new, class)| (fact(when, old), fact(when, new), class)));
}

#[test]
fn a_recorded_output_with_another_default_or_letter_case_is_loosened() {
    let records = |seen: Value, other: Value| {
        json!({
                   "output_schema": { "properties": { "seen": seen, "other": other } },
                   "records": { "after": { "seen": "output.seen" } },
        "allow": ["racy_record"],
                   "policy": denies("size(conversation.seen.filter(x, x.contains('A'))) > 0"),
               })
    };
    let text = |default: &str| json!({ "type": "string", "default": default });
    let (plain, uuid) = (json!({ "type": "string" }), json!({ "type": "string", "format": "uuid" }));
    assert_classes(&[
        (records(text("A"), text("A")), records(text("B"), text("A")), "loosened"),
        (records(text("A"), text("A")), records(text("A"), text("B")), "compatible"),
    ]);
    // The cases of one call share a bundle, where one writer's format would become that of the record.
    assert_classes(&[(records(plain, text("A")), records(uuid, text("A")), "loosened")]);
}

#[test]
fn whatever_changes_the_size_of_a_fact_is_loosened() {
    let fact = |list: Value| json!({ "facts": { "f": { "type": "object", "properties": { "l": list } } }, "policy": denies("size(facts.f.l) > 0") });
    let list = |key: &str, value: Value| fact(json!({ "type": "array", key: value }));
    assert_classes(&[
        (list("default", json!(["a"])), list("default", json!([])), "loosened"),
        (list("enum", json!([["a"]])), list("enum", json!([["a"], []])), "loosened"),
        (list("contains", json!({})), list("items", json!({})), "loosened"),
        (list("items", json!(false)), list("items", json!({})), "loosened"),
        (list("items", json!({ "maximum": 1 })), list("items", json!({})), "compatible"),
    ]);
}
