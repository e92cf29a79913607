//! On random schemas and values, the validator agrees with the `jsonschema` crate.
//!
//! These differences are deliberate, so the strategies stay clear of them:
//!
//! - Eight formats are enforced and the others are annotations.
//! - Draft-07 and OpenAPI spellings, such as `nullable`, have their authors' meaning.
//! - An integer that does not fit its Rust field is refused.
//! - `multipleOf` divides in decimal, so 19.99 is a multiple of 0.01.
//! - A reference cycle that consumes no input, and a misspelt keyword, are errors.
#![cfg(test)]

mod scratch;

use aicf_runtime::{AutonomyTier, Context, Options, Provider};
use aicf_tools::Bundle;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

const NAMES: &[&str] = &["a", "b", "ab", "kind"];
const TYPES: &[&str] = &["null", "boolean", "integer", "number", "string", "array", "object"];
const PATTERNS: &[&str] = &["^a", "b$", r"^\d+$", r"^\w*$", "^(?!a)", r"\p{L}", "^.{2}$", "a|[^a-z]"];
const STRINGS: &[&str] =
    &["", "a", "b", "ab", "12", "١٢", "é", "🙂🙂", "2024-02-29", "2023-02-29", "10.0.0.1", "::1"];
const BOUNDS: &[&str] = &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const COUNTS: &[&str] = &[
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "minContains",
    "maxContains",
];
const IN_PLACE: &[&str] = &["not", "if", "then", "else"];
const ON_CHILDREN: &[&str] = &[
    "items",
    "contains",
    "additionalProperties",
    "propertyNames",
    "unevaluatedItems",
    "unevaluatedProperties",
];

fn number() -> impl Strategy<Value = Value> {
    prop_oneof![(-2..5).prop_map(Value::from), (-4..10).prop_map(|halves| json!(f64::from(halves) / 2.0))]
}

fn keyed(keys: &'static [&str], values: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    btree_map(select(keys), values, 0..4).prop_map(|members| json!(members))
}

fn value() -> BoxedStrategy<Value> {
    let scalar = prop_oneof![
        1 => select(vec![Value::Null, json!(true), json!(false)]),
        2 => number(),
        2 => select(STRINGS).prop_map(Value::from),
    ];
    let nested = |inner: BoxedStrategy<Value>| {
        prop_oneof![vec(inner.clone(), 0..4).prop_map(Value::from), keyed(NAMES, inner)]
    };
    scalar.prop_recursive(3, 12, 3, nested).boxed()
}

fn keyword(
    names: &'static [&str],
    values: impl Strategy<Value = impl Into<Value>> + 'static,
) -> BoxedStrategy<Value> {
    (select(names), values).prop_map(|(name, value)| json!({ name: value.into() })).boxed()
}

fn assertion() -> BoxedStrategy<Value> {
    prop_oneof![
        4 => keyword(&["type"], subsequence(TYPES, 1..4)),
        1 => keyword(&["enum"], vec(value(), 1..4)),
        1 => keyword(&["const"], value()),
        2 => keyword(BOUNDS, number()),
        1 => keyword(&["multipleOf"], select(vec![0.5, 1.0, 1.5, 2.0])),
        3 => keyword(COUNTS, 0..4),
        1 => keyword(&["pattern"], select(PATTERNS)),
        1 => keyword(&["format"], select(vec!["date", "ipv4", "ipv6"])),
        1 => keyword(&["uniqueItems"], any::<bool>()),
        2 => keyword(&["required"], subsequence(NAMES, 0..3)),
        1 => keyword(&["dependentRequired"], keyed(NAMES, subsequence(NAMES, 0..3).prop_map(Value::from))),
    ]
    .boxed()
}

/// One schema with the keywords of several.
fn combined(keywords: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    vec(keywords, 1..4).prop_map(|parts| {
        parts
            .iter()
            .filter_map(Value::as_object)
            .flatten()
            .map(|(name, value)| (name, value.clone()))
            .collect()
    })
}

/// A union of objects that a property tells apart, which the validator has a shortcut for.
fn tagged(inner: BoxedStrategy<Value>) -> impl Strategy<Value = Vec<Value>> {
    let branch = |(tag, other)| json!({ "type": "object", "required": ["kind"], "properties": { "kind": { "const": tag }, "a": other } });
    vec((select(&STRINGS[..4]), inner).prop_map(branch), 2..4)
}

/// `in_place` may be referred to from anywhere, and `recursive` only from a property or an item.
fn schema(in_place: Value, recursive: Value) -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![6 => combined(assertion()), 1 => any::<bool>().prop_map(Value::from), 1 => Just(in_place)];
    leaf.prop_recursive(3, 24, 2, move |inner| {
        let child =
            prop_oneof![5 => inner.clone(), 1 => Just(json!(false)), 1 => Just(recursive.clone())].boxed();
        combined(prop_oneof![
            3 => assertion(),
            3 => keyword(IN_PLACE, inner.clone()),
            3 => keyword(&["allOf", "anyOf", "oneOf"], vec(inner.clone(), 1..4)),
            1 => keyword(&["anyOf", "oneOf"], tagged(child.clone())),
            1 => keyword(&["dependentSchemas"], keyed(NAMES, inner)),
            5 => keyword(ON_CHILDREN, child.clone()),
            1 => keyword(&["prefixItems"], vec(child.clone(), 1..3)),
            3 => keyword(&["properties"], keyed(NAMES, child.clone())),
            1 => keyword(&["patternProperties"], keyed(PATTERNS, child)),
        ])
    })
}

fn input_schema() -> impl Strategy<Value = Value> {
    let shared = || json!({ "$ref": "#/$defs/shared" });
    (schema(shared(), json!({ "$ref": "#/properties/value" })), schema(json!({}), shared())).prop_map(|(value, shared)| {
        json!({ "type": "object", "properties": { "value": value }, "$defs": { "shared": shared } })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_validator_agrees_with_jsonschema(schema in input_schema(), values in vec(value(), 1..60)) {
        let folder = scratch::folder([("capabilities/find.yaml", scratch::manifest(&format!("input_schema: {schema}"))), ("aicf.yaml", "{ unknown_arguments: keep, allow: [unchecked_keyword] }".to_owned())]);
        let bundle = Bundle::load(folder.path()).unwrap();
        let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
        let toolset = bundle.catalog().untyped_toolset(Provider::Mcp, &context, Options::default());
        let oracle = |schema: &Value| jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap();
        let written = oracle(&schema);
        let offered = oracle(&serde_json::from_str(toolset.tool("aicf_library_book_find").unwrap().input_schema()).unwrap());
        for value in values {
            let arguments = json!({ "value": value });
            let call = toolset.call("aicf_library_book_find", &arguments.to_string());
            let is_valid = written.is_valid(&arguments);
            prop_assert_eq!(call.arguments().is_ok(), is_valid, "{} for {}", arguments, schema);
            prop_assert_eq!(offered.is_valid(&arguments), is_valid, "as sent to MCP: {} for {}", arguments, schema);
            prop_assert!(call.arguments().err().is_none_or(|refusal| !refusal.diagnostics().is_empty()));
        }
    }
}
