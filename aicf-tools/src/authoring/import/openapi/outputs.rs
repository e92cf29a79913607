//! Copying a schema for use in an output. Real servers break their own specifications, and by then the action has
//! happened, so only the types are kept: any value may be null, and any member may be missing or new.

use aicf_core::json::Json;
use indexmap::IndexSet;

use super::copies::Copies;
use crate::authoring::import::subschemas::{
    ALL_TYPES, Out, items_at, members_at, text_at, write_flag, write_text, write_texts,
};

/// Writes a tool's whole output, which must state its `type`. An object does not admit null here, since MCP's older
/// revisions take only objects. `aicf-http` gives `{}` for an empty answer.
pub fn write_whole_output<'j>(out: &mut Out, copies: &mut Copies<'_, 'j>, schema: Json<'j>) {
    let has_properties = copies.document.nearest(schema, "properties").is_some();
    let mut types = match copies.document.nearest(schema, "type") {
        Some(stated) => with_null(stated),
        None if has_properties => IndexSet::from(["object"]),
        None => IndexSet::from(ALL_TYPES),
    };
    if types == IndexSet::from(["object", "null"]) {
        types.shift_remove("null");
    }
    write_with_types(out, copies, schema, types);
}

pub fn write_output<'j>(out: &mut Out, copies: &mut Copies<'_, 'j>, schema: Json<'j>) {
    write_with_types(out, copies, schema, schema.get("type").map(with_null).unwrap_or_default());
}

fn with_null(stated: Json<'_>) -> IndexSet<&str> {
    stated.as_str().into_iter().chain(stated.items().filter_map(Json::as_str)).chain(["null"]).collect()
}

/// The one branch of a union that is not `{type: null}`, which is how OpenAPI 3.1 writes a nullable reference.
fn only_branch(schema: Json<'_>) -> Option<Json<'_>> {
    let branches = items_at(schema, "anyOf").chain(items_at(schema, "oneOf"));
    let branches: Vec<_> = branches.filter(|branch| text_at(*branch, "type") != Some("null")).collect();
    (branches.len() == 1).then(|| branches[0])
}

fn write_with_types<'j>(out: &mut Out, copies: &mut Copies<'_, 'j>, schema: Json<'j>, types: IndexSet<&str>) {
    out.object(|out| {
        match types.first() {
            None => {}
            Some(only) if types.len() == 1 => write_text(out, "type", only),
            Some(_) => write_texts(out, "type", types.iter().copied()),
        }
        for keyword in ["title", "description"] {
            text_at(schema, keyword).inspect(|text| write_text(out, keyword, text));
        }
        text_at(schema, "$ref").inspect(|reference| write_text(out, "$ref", &copies.refer_to(reference)));
        let parts: Vec<_> = items_at(schema, "allOf").chain(only_branch(schema)).collect();
        if !parts.is_empty() {
            out.key("allOf");
            out.array(|out| parts.iter().for_each(|part| write_output(out, copies, *part)));
        }

        // Without `prefixItems` and `patternProperties`, the keywords for the other values would apply to all of them.
        let for_others = |keyword, rival| {
            schema.get(keyword).filter(|inner| inner.is_object() && schema.get(rival).is_none())
        };
        if let Some(items) = for_others("items", "prefixItems") {
            out.key("items");
            write_output(out, copies, items);
        }
        let has_properties = schema.get("properties").is_some_and(Json::is_object);
        if has_properties {
            out.key("properties");
            out.object(|out| {
                for (name, property) in members_at(schema, "properties") {
                    if !copies.document.has_flag(property, "writeOnly") {
                        out.key(name);
                        write_output(out, copies, property);
                    }
                }
            });
        }
        match for_others("additionalProperties", "patternProperties") {
            Some(others) => {
                out.key("additionalProperties");
                write_output(out, copies, others);
            }
            None if has_properties && (types.is_empty() || types.contains("object")) => {
                write_flag(out, "additionalProperties", true);
            }
            None => {}
        }
    });
}
