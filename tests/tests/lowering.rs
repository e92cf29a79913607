//! What unusual schemas become, in each provider's dialect and in Rust.
#![cfg(test)]

mod scratch;

use aicf_codegen::{Code, Error};
use aicf_runtime::Provider;
use aicf_tools::Bundle;
use serde_json::{Value, json};

fn load(changes: &str, others: &[(&str, &str)]) -> Result<Bundle, Error> {
    let manifest = scratch::manifest(changes);
    Bundle::load(
        scratch::folder([("capabilities/find.yaml", manifest.as_str())].iter().chain(others).copied()).path(),
    )
}

fn with_input(keywords: &str) -> Bundle {
    load(&format!("input_schema: {{ type: object, {keywords} }}"), &[]).unwrap()
}

/// Whether the tool is strict, and its schema.
fn offered(keywords: &str, provider: Provider) -> Option<(bool, Value)> {
    let bundle = with_input(keywords);
    let tool = bundle.catalog().all_tools(provider).pop()?;
    Some((tool.is_strict(), serde_json::from_str(tool.input_schema()).unwrap()))
}

/// The generated code with no white space or `std` paths, for searching.
fn code(bundle: &Bundle) -> String {
    let code: String = bundle.rust().unwrap().split_whitespace().collect();
    ["option", "string", "collections"]
        .iter()
        .fold(code.replace(",>", ">"), |code, module| code.replace(&format!("::std::{module}::"), ""))
}

#[test]
fn openai_is_strict_only_where_the_rewrite_can_be_undone() {
    const EITHER: &str = "oneOf: [{ required: [a] }, { required: [b] }]";
    const CLEARABLE: &str = r#"{ type: [string, "null"], default: null }"#;
    for (keywords, is_strict) in [
        ("properties: { a: { type: string } }".to_owned(), true),
        (format!("properties: {{ a: {CLEARABLE} }}"), true),
        (format!("properties: {{ a: {{ type: string }}, b: {{ type: string }} }}, {EITHER}"), true),
        (format!("properties: {{ a: {CLEARABLE}, b: {CLEARABLE} }}, {EITHER}"), false),
        ("properties: { a: {} }".to_owned(), false),
        // No value fits, so all that a model can write is the null that leaves it out.
        ("properties: { a: { type: boolean, enum: [on] } }".to_owned(), true),
        ("properties: { a: { type: string } }, additionalProperties: { type: string }, unevaluatedProperties: false".to_owned(), false),
    ] {
        assert_eq!(offered(&keywords, Provider::OpenAi).unwrap().0, is_strict, "{keywords}");
    }
}

#[test]
fn leaving_a_keyword_out_never_refuses_a_valid_value() {
    let property = |schema: &str| {
        offered(&format!("properties: {{ a: {schema} }}"), Provider::Bedrock).unwrap().1["properties"]["a"]
            .take()
    };
    assert_eq!(
        property("{ oneOf: [{ pattern: '(?=x)' }, { pattern: '(?=y)' }] }"),
        json!({ "description": r#"{oneOf: [{"pattern":"(?=x)"},{"pattern":"(?=y)"}]}"# })
    );
    assert_eq!(
        property("{ patternProperties: { '(?=x)': {} }, additionalProperties: false }"),
        json!({ "description": r#"{patternProperties: {"(?=x)":{}}, additionalProperties: false}"# })
    );
    assert_eq!(
        property("{ type: array, unevaluatedItems: false }"),
        json!({ "type": "array", "items": {}, "description": "{unevaluatedItems: false}" })
    );
}

#[test]
fn mcp_keeps_both_spellings_of_a_dependency() {
    let (_, schema) =
        offered("dependentRequired: { a: [b] }, dependencies: { c: [d] }", Provider::Mcp).unwrap();
    let expected = json!({ "type": "object", "properties": {}, "dependentRequired": { "a": ["b"] }, "allOf": [{ "dependentRequired": { "c": ["d"] } }] });
    assert_eq!(schema, expected);
}

#[test]
fn a_property_that_a_closed_member_rules_out_is_not_offered() {
    let keywords = "allOf: [{ properties: { a: { type: string } }, additionalProperties: false }, { properties: { b: { type: string } } }]";
    assert_eq!(
        offered(keywords, Provider::Anthropic).unwrap().1["properties"],
        json!({ "a": { "type": "string" } })
    );
}

#[test]
fn semantic_kernel_is_not_offered_a_map_as_if_it_had_no_arguments() {
    assert_eq!(offered("additionalProperties: true", Provider::SemanticKernel), None);
}

#[test]
fn types_hold_all_that_the_schema_speaks_of() {
    for (keywords, expected) in [
        ("required: [token]", "pubtoken:__aicf::Value,///Thepropertiesthathavenofieldoftheirown.pubextra:"),
        (
            "properties: { a: { type: string } }, additionalProperties: { type: string }, unevaluatedProperties: false",
            "pubextra:BTreeMap<String,String>",
        ),
        (
            "allOf: [{ properties: { o: { type: object, properties: { x: { type: string } } } } }, { additionalProperties: { required: [y] } }]",
            "puby:Option<__aicf::Value>",
        ),
        (
            "properties: { o: { anyOf: [{ type: object, properties: { a: { type: string } } }, { type: object }] } }",
            "pubextra:BTreeMap<String,__aicf::Value>",
        ),
        (
            "properties: { o: { oneOf: [{ type: object, properties: { n: { type: integer, default: 1 } } }, { type: object, required: [n], properties: { n: {} } }] } }",
            "pubn:Option<i64>",
        ),
    ] {
        assert!(code(&with_input(keywords)).contains(expected), "{keywords}");
    }
}

#[test]
fn a_long_union_of_constants_is_an_enum() {
    let constants: Vec<_> = (0..300).map(|number| format!("{{ const: c{number} }}")).collect();
    assert!(
        code(&with_input(&format!("properties: {{ a: {{ oneOf: [{}] }} }}", constants.join(", "))))
            .contains("C299,")
    );
}

#[test]
fn a_type_that_is_spelt_out_twice_is_generated_once() {
    const RANGE: &str =
        "{ type: object, properties: { range: { type: object, properties: { from: { type: string } } } } }";
    let code = code(&with_input(&format!("properties: {{ a: {RANGE}, b: {RANGE} }}")));
    assert_eq!((code.matches("pubrange:Option<Range>").count(), code.matches("pubfrom:").count()), (2, 1));
}

#[test]
fn a_shared_schema_as_the_whole_output_is_an_alias() {
    let shared = [("schemas/book.yaml", "{ type: object, properties: { title: { type: string } } }")];
    let bundle = load("output_schema: { type: object, $ref: ../schemas/book.yaml }", &shared).unwrap();
    assert!(code(&bundle).contains("pubtypeOutput=super::super::super::schemas::book::Book;"));
}

#[test]
fn a_misspelt_reference_is_an_error() {
    let Err(Error::Invalid(report)) =
        load("input_schema: { type: object, properties: { a: { ref: '#/$defs/A' } } }", &[])
    else {
        panic!("it was accepted")
    };
    assert_eq!(report.errors()[0].code, Code::InvalidInputSchema);
}

#[test]
fn options_are_read_under_either_ending() {
    let bundle = load("", &[("aicf.yml", "name_prefix: shelf_")]).unwrap();
    assert_eq!(bundle.tool_name("library.book.find", Provider::Mcp), Some("shelf_library_book_find"));
}
