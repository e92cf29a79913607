//! `x-log: false` hides a value, whichever keyword applies its schema.

use serde_json::{Value, json};

use crate::project::Project;

/// What the audit event holds of the argument `value`, whose schema also says `x-log: true`.
fn logged(mut schema: Value, value: &Value) -> Value {
    schema["x-log"] = json!(true);
    let project = Project::new();
    let manifest = json!({ "input_schema": { "properties": { "value": schema } }, "observability": { "log_inputs": "redacted" } });
    project.capability("aicf", "shop.note.add", &manifest);
    project
        .scenario(&json!([{ "call": "shop.note.add", "args": { "value": value }, "expect": "completed" }]));
    project.aicf("test --format json").exits(0).json()["scenarios"][0]["steps"][0]["audit"]["input"]["value"]
        .take()
}

#[test]
fn a_member_is_hidden_by_a_schema_that_does_not_name_it() {
    let (text, hidden) = (json!({ "type": "string" }), json!({ "type": "string", "x-log": false }));
    let value = json!({ "plain": "seen", "secret": "s" });
    for mut schema in [
        json!({ "patternProperties": { "^sec": hidden } }),
        json!({ "patternProperties": { "^sec": hidden }, "properties": { "secret": text } }),
        json!({ "unevaluatedProperties": hidden }),
        json!({ "additionalProperties": text, "if": true, "then": { "patternProperties": { "^sec": hidden } } }),
        json!({ "properties": { "secret": text }, "allOf": [{ "properties": { "plain": text }, "additionalProperties": hidden }] }),
    ] {
        schema["type"] = json!("object");
        schema["properties"]["plain"] = text.clone();
        assert_eq!(
            logged(schema.clone(), &value),
            json!({ "plain": "seen", "secret": "[redacted]" }),
            "{schema}"
        );
    }
}

#[test]
fn an_item_is_hidden_by_any_schema_that_may_apply_to_it() {
    let (text, hidden) = (json!({ "type": "string" }), json!({ "type": "string", "x-log": false }));
    for mut schema in [
        json!({ "unevaluatedItems": hidden }),
        json!({ "items": text, "contains": hidden }),
        json!({ "items": text, "if": true, "then": { "items": hidden } }),
    ] {
        schema["type"] = json!("array");
        assert_eq!(logged(schema.clone(), &json!(["s"])), json!(["[redacted]"]), "{schema}");
    }
}

#[test]
fn hidden_names_are_left_out() {
    let schema = json!({ "type": "object", "propertyNames": { "x-log": false }, "additionalProperties": { "type": "integer" } });
    assert_eq!(logged(schema, &json!({ "ann@example.com": 1 })), json!({}));
}
