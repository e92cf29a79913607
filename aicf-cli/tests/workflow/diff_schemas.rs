//! `aicf diff` on input and output schemas.

use serde_json::{Value, json};

use crate::project::{Project, assert_classes};

/// `schema`, two levels down in the input or the output.
fn nested(key: &str, schema: &Value) -> Value {
    json!({ key: { "type": "object", "properties": { "lines": { "type": "array", "items": { "$ref": "#/$defs/line" } } }, "$defs": { "line": { "type": "object", "properties": { "x": schema } } } } })
}

fn tagged(tag: &str, limit: u32) -> Value {
    json!({ "type": "object", "required": ["kind"], "properties": { "kind": { "const": tag }, "n": { "type": "integer", "maximum": limit } } })
}

fn closed(properties: &Value) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

#[test]
fn a_narrower_input_and_a_wider_output_are_breaking() {
    let wide_and_narrow = [
        (json!({}), json!({ "type": "string" })),
        (json!({ "type": "number" }), json!({ "type": "integer" })),
        (json!({ "type": "string", "nullable": true }), json!({ "type": "string" })),
        (json!({ "enum": ["a", "b"] }), json!({ "const": "a" })),
        (json!({ "type": "string", "maxLength": 2 }), json!({ "enum": ["a", "bb"] })),
        (json!({ "type": "boolean" }), json!({ "const": true })),
        (json!({ "maximum": 10 }), json!({ "exclusiveMaximum": 10 })),
        (json!({ "minimum": 0 }), json!({ "minimum": 0.5 })),
        (json!({ "multipleOf": 0.01 }), json!({ "multipleOf": 0.05 })),
        (json!({ "minLength": 1 }), json!({ "minLength": 2 })),
        (json!({ "type": "string" }), json!({ "type": "string", "pattern": "^a" })),
        (json!({ "type": "string" }), json!({ "type": "string", "format": "email" })),
        (json!({ "type": "array" }), json!({ "type": "array", "uniqueItems": true })),
        (
            json!({ "prefixItems": [{ "type": "string" }] }),
            json!({ "prefixItems": [{ "type": "string" }], "items": false }),
        ),
        (json!({ "type": "object" }), json!({ "type": "object", "required": ["a"] })),
        (json!({ "type": "object", "properties": { "a": {} } }), closed(&json!({ "a": {} }))),
        (
            json!({ "properties": { "a": {} } }),
            json!({ "properties": { "a": {} }, "unevaluatedProperties": false }),
        ),
        (
            json!({ "additionalProperties": { "type": "number" } }),
            json!({ "additionalProperties": { "type": "integer" } }),
        ),
        (
            json!({ "patternProperties": { "^a": { "maximum": 2 } } }),
            json!({ "patternProperties": { "^a": { "maximum": 1 } } }),
        ),
        (json!({ "anyOf": [{ "type": "string" }, { "type": "array" }] }), json!({ "type": "array" })),
        (json!({ "oneOf": [tagged("a", 5), tagged("b", 5)] }), json!({ "oneOf": [tagged("a", 5)] })),
        (
            json!({ "oneOf": [tagged("a", 5), tagged("b", 5)] }),
            json!({ "oneOf": [tagged("b", 4), tagged("a", 5)] }),
        ),
        (json!({ "allOf": [{ "minimum": 1 }] }), json!({ "allOf": [{ "minimum": 1 }, { "maximum": 3 }] })),
        (json!({ "type": "string" }), json!({ "type": "string", "not": { "const": "a" } })),
    ];
    let mut cases = Vec::new();
    for (wide, narrow) in &wide_and_narrow {
        for (key, narrowing, widening) in
            [("input_schema", "breaking", "loosened"), ("output_schema", "compatible", "breaking")]
        {
            cases.push((nested(key, wide), nested(key, narrow), narrowing));
            cases.push((nested(key, narrow), nested(key, wide), widening));
        }
    }
    assert_classes(&cases);
}

#[test]
fn an_input_is_judged_by_meaning_and_doubt_is_breaking() {
    let conditional = |limit| json!({ "if": { "type": "string" }, "then": { "maxLength": limit } });
    let cases = [
        (json!({ "type": "string" }), json!({ "type": "string", "description": "New." }), "compatible"),
        (
            json!({ "properties": { "a": {} }, "additionalProperties": false }),
            json!({ "properties": { "a": {}, "b": {} }, "additionalProperties": false }),
            "compatible",
        ),
        (
            json!({ "type": ["string", "null"] }),
            json!({ "anyOf": [{ "type": "null" }, { "type": "string" }] }),
            "compatible",
        ),
        (closed(&json!({ "a": {}, "b": {} })), closed(&json!({ "a": {} })), "breaking"),
        (json!({ "enum": [1, 2] }), json!({ "oneOf": [{ "const": 2 }, { "const": 1 }] }), "compatible"),
        (
            json!({ "type": "integer", "exclusiveMinimum": 0 }),
            json!({ "type": "integer", "minimum": 1 }),
            "compatible",
        ),
        (
            json!({ "properties": { "a": {} } }),
            json!({ "properties": { "a": {}, "b": { "type": "string" } } }),
            "compatible",
        ),
        (json!({ "properties": { "a": {}, "b": {} } }), json!({ "properties": { "a": {} } }), "breaking"),
        (
            json!({ "type": "object" }),
            json!({ "type": "object", "properties": { "a": { "type": "string" } } }),
            "breaking",
        ),
        (json!({ "pattern": "^a" }), json!({ "pattern": "^[ab]" }), "breaking"),
        (json!({ "default": 1 }), json!({ "default": 2 }), "breaking"),
        (conditional(2), conditional(1), "breaking"),
        (conditional(2), conditional(2), "unchanged"),
        (
            json!({ "oneOf": [{ "type": "integer" }] }),
            json!({ "oneOf": [{ "type": "integer" }, { "minimum": 5 }] }),
            "breaking",
        ),
    ];
    assert_classes(
        &cases.map(|(old, new, class)| (nested("input_schema", &old), nested("input_schema", &new), class)),
    );
}

#[test]
fn a_change_in_a_recursive_schema_of_another_file_is_reported_once_at_its_path() {
    let project = Project::new();
    for (bundle, limit) in [("old", 9), ("new", 5)] {
        let input = json!({ "type": "object", "properties": { "tree": { "$ref": "../schemas/tree.json" } } });
        project.capability(bundle, "shop.tree.walk", &json!({ "input_schema": input }));
        let tree = json!({ "type": "object", "properties": { "size": { "maximum": limit }, "children": { "type": "array", "items": { "$ref": "#" } } } });
        project.write(&format!("{bundle}/schemas/tree.json"), tree);
    }
    let diff = project.aicf("diff old new --format json").exits(1).json();
    let change = json!({ "kind": "capability", "id": "shop.tree.walk", "class": "breaking", "path": "input.tree.size", "message": "narrowed: the limit: at most 9 → at most 5", "blocking": true });
    assert_eq!(diff["changes"], json!([change]));
}
