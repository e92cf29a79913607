//! A tool's schemas as a manifest has them: JSON Schema, with a `type` at the root.

use aicf_core::json::{Document, Json, build_json, parse_json};
use heck::ToLowerCamelCase;

use crate::authoring::import::subschemas::{ALL_TYPES, Out, copy};

const TYPES: [&str; 7] = ["OBJECT", "ARRAY", "STRING", "INTEGER", "NUMBER", "BOOLEAN", "NULL"];
const COUNTS: [&str; 6] =
    ["minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties"];

/// Converts a tool's input schema. `examples` are those that the tool lists outside its schema, as in
/// `input_examples`. They are appended to the schema's own `examples`.
pub fn input(schema: Json<'_>, examples: &[Json<'_>]) -> Document<'static> {
    build_json(|out| {
        if schema.is_array() {
            return write_parameters(out, schema);
        }
        if !schema.is_object() {
            return copy(out, schema);
        }
        out.object(|out| {
            // Add a missing `type` only to what is clearly a schema. A bare map of properties, such as
            // `{ "city": { "type": "string" } }`, would otherwise pass as an object schema with no
            // properties.
            if !has_type(schema) && (has_branches(schema) || schema.get("properties").is_some()) {
                out.key("type");
                out.string("object");
            }
            let replaced: &[_] = if examples.is_empty() { &[] } else { &["examples"] };
            write_keywords(out, schema, false, replaced);
            if !examples.is_empty() {
                let own = schema.get("examples").into_iter().flat_map(Json::items);
                out.key("examples");
                out.array(|out| own.chain(examples.iter().copied()).for_each(|example| copy(out, example)));
            }
        });
    })
}

pub fn output(schema: Json<'_>) -> Document<'static> {
    build_json(|out| {
        if !schema.is_object() || has_type(schema) {
            return write_schema(out, schema, false);
        }
        out.object(|out| {
            out.key("type");
            if schema.get("properties").is_some() && !has_branches(schema) {
                out.string("object");
            } else {
                // Allow every type, so that the added `type` does not narrow what a `$ref` or a union admits.
                out.array(|out| ALL_TYPES.iter().for_each(|name| out.string(name)));
            }
            write_keywords(out, schema, false, &[]);
        });
    })
}

fn has_branches(schema: Json<'_>) -> bool {
    ["$ref", "allOf", "anyOf", "oneOf"].iter().any(|keyword| schema.get(keyword).is_some())
}

fn has_type(schema: Json<'_>) -> bool {
    schema.get("type").is_some()
}

/// Writes an object schema for Semantic Kernel's list of parameters, which it has in place of a schema.
fn write_parameters(out: &mut Out, parameters: Json<'_>) {
    fn name(parameter: Json<'_>) -> &str {
        parameter.get("name").map_or("", Json::text)
    }
    out.object(|out| {
        out.key("type");
        out.string("object");
        out.key("properties");
        out.object(|out| {
            for parameter in parameters.items() {
                out.key(name(parameter));
                match parameter.get("schema_data").filter(|schema| !schema.is_null()) {
                    Some(schema) => write_schema(out, schema, false),
                    None => out.object(|_| {}),
                }
            }
        });
        out.key("required");
        let is_required =
            |parameter: &Json<'_>| parameter.get("is_required").and_then(Json::as_bool) == Some(true);
        out.array(|out| {
            parameters.items().filter(is_required).for_each(|parameter| out.string(name(parameter)))
        });
    });
}

fn write_schema(out: &mut Out, schema: Json<'_>, is_within_geminis: bool) {
    if schema.is_object() {
        out.object(|out| write_keywords(out, schema, is_within_geminis, &[]))
    } else {
        copy(out, schema)
    }
}

/// Copies a schema's keywords, and converts Gemini's dialect to JSON Schema. An upper-case type, such as
/// `OBJECT`, marks that dialect. Gemini's Python SDK also writes keywords in snake case (`min_items`), and
/// writes null for each keyword that is not set.
fn write_keywords(out: &mut Out, schema: Json<'_>, is_within_geminis: bool, except: &[&str]) {
    let kind = schema.get("type").map_or("", Json::text);
    let is_geminis = is_within_geminis || TYPES.contains(&kind);
    let is_numeric = ["integer", "number"].iter().any(|name| kind.eq_ignore_ascii_case(name));
    let is_marked_enum = schema.get("format").is_some_and(|format| format.text() == "enum");
    for (key, value) in schema.members().filter(|(key, _)| !except.contains(&key.text())) {
        if is_geminis && value.is_null() && key.text() != "const" {
            continue;
        }
        let keyword = if is_geminis { standard_keyword(key.text()) } else { key.text().to_owned() };
        out.key(&keyword);
        match keyword.as_str() {
            "type" if is_geminis && !kind.is_empty() => out.string(&kind.to_ascii_lowercase()),
            "$ref" if key.text() == "ref" => out.string(&value.text().replacen("#/defs/", "#/$defs/", 1)),
            "enum" if (is_geminis || is_marked_enum) && is_numeric && value.is_array() => {
                out.array(|out| value.items().for_each(|item| write_number(out, item)));
            }
            count if COUNTS.contains(&count) => write_number(out, value),
            "items" | "additionalProperties" => write_schema(out, value, is_geminis),
            "anyOf" if value.is_array() => {
                out.array(|out| value.items().for_each(|branch| write_schema(out, branch, is_geminis)));
            }
            "properties" | "$defs" if value.is_object() => out.object(|out| {
                for (name, member) in value.members() {
                    out.key(name.text());
                    write_schema(out, member, is_geminis);
                }
            }),
            _ => copy(out, value),
        }
    }
}

fn standard_keyword(geminis: &str) -> String {
    match geminis {
        "ref" | "defs" => format!("${geminis}"),
        _ if geminis.contains('_') => geminis.to_lower_camel_case(),
        _ => geminis.to_owned(),
    }
}

/// Gemini writes counts, and the numbers of an `enum`, as strings.
fn write_number(out: &mut Out, value: Json<'_>) {
    match parse_json(value.text()).ok().and_then(|parsed| parsed.root().as_number()) {
        Some(number) => out.number(number),
        None => copy(out, value),
    }
}
