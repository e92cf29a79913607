//! Any input schema, as YAML text or built from keywords: it is refused with a diagnostic, or it gives
//! Rust code, descriptors that are JSON, and a validator that runs.
#![no_main]

use std::fs;

use aicf_codegen::Error;
use aicf_runtime::{Options, Provider};
use aicf_tools::Bundle;
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use serde_json::{Value, json};

const MANIFEST: &str = include_str!("../../tests/cases/capability.yaml");
const NAMES: &[&str] =
    &["a", "b", "A", "kind", "type", "Self", "", "+1", "-1", "é", "$ref", "extra", "Input", "Option"];
const TYPES: &[&str] = &["object", "string", "array", "integer", "number", "boolean", "null"];
const TARGETS: &[&str] = &["#", "#/$defs/a", "#/$defs/b", "#/properties/a"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"\n") {
        check(&String::from_utf8_lossy(bytes), &json!({}));
    } else if let Ok((schema, arguments)) = schema_and_arguments(&mut Unstructured::new(bytes)) {
        check(&schema.to_string(), &arguments);
    }
});

fn check(schema: &str, arguments: &Value) {
    let folder = tempfile::tempdir().unwrap();
    let others: Vec<_> = MANIFEST.lines().filter(|line| !line.starts_with("input_schema")).collect();
    fs::create_dir(folder.path().join("capabilities")).unwrap();
    let manifest = format!("{}\ninput_schema: {schema}\n", others.join("\n"));
    fs::write(folder.path().join("capabilities/find.yaml"), manifest).unwrap();
    let bundle = match Bundle::load(folder.path()) {
        Ok(bundle) => bundle,
        Err(Error::Invalid(report)) => return assert!(!report.render(false).is_empty()),
        Err(error) => panic!("{error}"),
    };
    bundle.rust().unwrap();
    for provider in Provider::ALL {
        let toolset = bundle.catalog().untyped_toolset(*provider, &aicf_fuzz::context(), Options::default());
        serde_json::to_string(&aicf_tools::ToolsetReport(&toolset)).unwrap();
        let call = toolset.call("aicf_library_book_find", arguments);
        assert!(call.arguments().err().is_none_or(|refusal| !refusal.diagnostics().is_empty()));
    }
}

fn schema_and_arguments(input: &mut Unstructured<'_>) -> Result<(Value, Value)> {
    let properties = json!({ "a": schema(input, 4)?, *input.choose(NAMES)?: schema(input, 4)? });
    let mut root = json!({ "type": "object", "properties": properties, "$defs": { "a": schema(input, 3)?, "b": schema(input, 3)? } });
    add_keywords(&mut root, input, 3)?;
    Ok((root, json!({ "a": value(input, 3)? })))
}

fn several<T, C: FromIterator<T>>(
    input: &mut Unstructured<'_>,
    one: impl Fn(&mut Unstructured<'_>) -> Result<T>,
) -> Result<C> {
    (0..input.int_in_range(1..=3)?).map(|_| one(input)).collect()
}

fn name(input: &mut Unstructured<'_>) -> Result<String> {
    if input.ratio(7, 8)? { input.choose(NAMES).map(ToString::to_string) } else { input.arbitrary() }
}

fn number(input: &mut Unstructured<'_>) -> Result<Value> {
    input
        .choose(&[json!(0), json!(1), json!(-1), json!(0.5), json!(u64::MAX), json!(i64::MIN), json!(1e300)])
        .cloned()
}

fn value(input: &mut Unstructured<'_>, depth: u8) -> Result<Value> {
    Ok(match input.choose_index(if depth == 0 { 3 } else { 5 })? {
        0 => name(input)?.into(),
        1 => number(input)?,
        2 => input.choose(&[Value::Null, json!(true), json!([]), json!({})])?.clone(),
        3 => several(input, |input| value(input, depth - 1))?,
        _ => several(input, |input| Ok((name(input)?, value(input, depth - 1)?)))?,
    })
}

fn schema(input: &mut Unstructured<'_>, depth: u8) -> Result<Value> {
    let mut schema = json!({});
    if input.choose_index(16)? == 15 {
        return input.arbitrary::<bool>().map(Value::from);
    }
    add_keywords(&mut schema, input, depth)?;
    Ok(schema)
}

fn add_keywords(target: &mut Value, input: &mut Unstructured<'_>, depth: u8) -> Result<()> {
    let child = |input: &mut Unstructured<'_>| schema(input, depth - 1);
    for _ in 0..input.int_in_range(0..=4)? {
        let (keywords, member): (&[&str], Value) =
            match input.choose_index(if depth == 0 { 11 } else { 16 })? {
                0 => (&["type"], json!(input.choose(TYPES)?)),
                1 => (&["type"], several(input, |input| input.choose(TYPES).copied())?),
                2 => (&["$ref"], json!(input.choose(TARGETS)?)),
                3 => (&["const", "default"], value(input, 2)?),
                4 => (&["enum", "examples"], several(input, |input| value(input, 1))?),
                5 => (&["required"], several(input, name)?),
                6 => (&["title", "description", "pattern"], name(input)?.into()),
                7 => (
                    &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
                    number(input)?,
                ),
                8 => (
                    &["minItems", "maxItems", "minLength", "maxProperties", "minContains"],
                    input.choose_index(4)?.into(),
                ),
                9 => (
                    &["nullable", "uniqueItems", "additionalProperties", "items"],
                    input.arbitrary::<bool>()?.into(),
                ),
                10 => (&["format"], json!(input.choose(&["date-time", "email", "uri", "uuid", "int64"])?)),
                11 => (&["anyOf", "oneOf", "allOf", "prefixItems", "items"], several(input, child)?),
                12 => (
                    &["items", "additionalProperties", "additionalItems", "contains", "propertyNames"],
                    child(input)?,
                ),
                13 => (
                    &["not", "if", "then", "else", "unevaluatedItems", "unevaluatedProperties"],
                    child(input)?,
                ),
                _ => (
                    &["properties", "properties", "patternProperties", "dependencies"],
                    several(input, |input| Ok((name(input)?, child(input)?)))?,
                ),
            };
        target[*input.choose(keywords)?] = member;
    }
    Ok(())
}
