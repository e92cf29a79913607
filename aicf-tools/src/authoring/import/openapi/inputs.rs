//! Copying a schema for use in an input. It loses its `readOnly` properties, and the vendor's own annotations.

use std::collections::HashSet;

use aicf_core::json::Json;

use super::copies::Copies;
use crate::authoring::import::subschemas::{Out, copy, members_at, text_at, write_keyword, write_text};

/// These do nothing for a model, or would no longer hold in a file of the bundle.
const LEFT_OUT: [&str; 11] = [
    "example",
    "externalDocs",
    "xml",
    "$id",
    "$schema",
    "$anchor",
    "$recursiveAnchor",
    "$defs",
    "definitions",
    "readOnly",
    "writeOnly",
];
/// How many references deep a shared schema is written out in place. See `write_object`.
const MAX_INLINED: usize = 2;

/// What the schemas around one schema say about the same value.
#[derive(Clone, Copy)]
struct Around<'a, 'j> {
    read_only: &'a HashSet<&'j str>,
    inlined: usize,
}

pub fn write_input<'j>(out: &mut Out, copies: &mut Copies<'_, 'j>, schema: Json<'j>) {
    write_object(out, copies, schema, Around { read_only: &HashSet::new(), inlined: 0 });
}

/// The properties that `schema`, or a schema that applies with it, marks as `readOnly`.
fn read_only_names<'j>(copies: &Copies<'_, 'j>, schema: Json<'j>) -> HashSet<&'j str> {
    let properties =
        copies.document.parts(schema).into_iter().flat_map(|part| members_at(part, "properties"));
    properties
        .filter(|(_, property)| copies.document.has_flag(*property, "readOnly"))
        .map(|(name, _)| name)
        .collect()
}

/// Whether `schema` declares or requires a property that only the schemas around it mark as `readOnly`.
fn mentions_others<'j>(copies: &Copies<'_, 'j>, schema: Json<'j>, around: Around<'_, 'j>) -> bool {
    let own = read_only_names(copies, schema);
    copies.document.parts(schema).into_iter().any(|part| {
        let required = part.get("required").into_iter().flat_map(Json::items).map(Json::text);
        let mut names = members_at(part, "properties").map(|(name, _)| name).chain(required);
        names.any(|name| around.read_only.contains(name) && !own.contains(name))
    })
}

fn write_object<'j>(out: &mut Out, copies: &mut Copies<'_, 'j>, schema: Json<'j>, around: Around<'_, 'j>) {
    if !schema.is_object() {
        return copy(out, schema);
    }
    let target = text_at(schema, "$ref").and_then(|reference| copies.document.resolve(reference));
    if let Some(target) = target.filter(|_| schema.count() == 1) {
        // In `allOf: [$ref: Base, {properties: {id: {readOnly: true}}}]`, the shared copy of `Base` must keep its `id`
        // for other users. This one gets a copy of its own.
        if !around.read_only.is_empty()
            && around.inlined < MAX_INLINED
            && mentions_others(copies, target, around)
        {
            return write_object(out, copies, target, Around { inlined: around.inlined + 1, ..around });
        }
        return out.object(|out| {
            write_text(out, "$ref", &copies.refer_to(text_at(schema, "$ref").unwrap_or_default()))
        });
    }
    let mut read_only = read_only_names(copies, schema);
    read_only.extend(around.read_only);
    let is_kept = |name: Json<'_>| !read_only.contains(name.text());
    out.object(|out| {
        for (key, value) in schema.members() {
            match key.text() {
                keyword if keyword.starts_with("x-") || LEFT_OUT.contains(&keyword) => {}
                "description" | "default" => {}
                "$ref" if value.as_str().is_some() => write_text(out, "$ref", &copies.refer_to(value.text())),
                "discriminator" => write_discriminator(out, copies, schema, value),
                "required" if value.is_array() => {
                    out.key("required");
                    out.array(|out| {
                        value.items().filter(|name| is_kept(*name)).for_each(|name| copy(out, name))
                    });
                }
                "properties" if value.is_object() => {
                    out.key("properties");
                    out.object(|out| {
                        for (name, property) in value.members().filter(|(name, _)| is_kept(*name)) {
                            out.key(name.text());
                            write_input(out, copies, property);
                        }
                    });
                }
                // The branches of a union with a `discriminator` must stay references.
                keyword @ ("allOf" | "anyOf" | "oneOf")
                    if keyword == "allOf" || schema.get("discriminator").is_none() =>
                {
                    let around = Around { read_only: &read_only, ..around };
                    write_keyword(out, keyword, value, &mut |out, _, part| {
                        write_object(out, copies, part, around)
                    });
                }
                keyword => {
                    write_keyword(out, keyword, value, &mut |out, _, inner| write_input(out, copies, inner))
                }
            }
        }
        write_description(out, schema);
    });
}

/// A `default` is told to the model, and left to the server. If aicf filled it in, a `PATCH` of one field would reset
/// all the others.
fn write_description(out: &mut Out, schema: Json<'_>) {
    let default = schema.get("default").filter(|default| !default.is_null());
    let default = default.map(|default| format!("Default: {}.", default.to_text()));
    let parts: Vec<_> =
        text_at(schema, "description").map(str::trim_end).into_iter().chain(default.as_deref()).collect();
    if !parts.is_empty() {
        write_text(out, "description", &parts.join(" "));
    }
}

/// Keeps a `discriminator` that stands beside a union of references, with the entries of its `mapping` that name one.
fn write_discriminator<'j>(
    out: &mut Out,
    copies: &mut Copies<'_, 'j>,
    schema: Json<'j>,
    discriminator: Json<'j>,
) {
    let union = schema.members().find(|(keyword, _)| matches!(keyword.text(), "oneOf" | "anyOf"));
    let target_of = |branch| Some(copies.document.resolve(text_at(branch, "$ref")?)?.index());
    let branches =
        union.and_then(|(_, branches)| branches.items().map(target_of).collect::<Option<HashSet<_>>>());
    let Some((branches, property)) = branches.zip(text_at(discriminator, "propertyName")) else { return };
    let mapping = members_at(discriminator, "mapping").map(|(tag, to)| match to.text() {
        reference if reference.starts_with('#') => (tag, reference.to_owned()),
        name => (tag, format!("#/components/schemas/{name}")),
    });
    let is_branch =
        |to: &str| copies.document.resolve(to).is_some_and(|target| branches.contains(&target.index()));
    let mapping: Vec<_> = mapping.filter(|(_, to)| is_branch(to)).collect();
    out.key("discriminator");
    out.object(|out| {
        write_text(out, "propertyName", property);
        if !mapping.is_empty() {
            out.key("mapping");
            out.object(|out| mapping.iter().for_each(|(tag, to)| write_text(out, tag, &copies.refer_to(to))));
        }
    });
}
