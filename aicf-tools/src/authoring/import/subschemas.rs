//! Which keywords of JSON Schema hold other schemas. A pass over a schema needs this to tell the keyword `default` from
//! a property that is called `default`.

use aicf_core::json::{Builder, Json};

pub type Out = Builder<'static>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Data,
    Schema,
    ListOfSchemas,
    NamedSchemas,
}

pub fn holds(keyword: &str, value: Json<'_>) -> Holds {
    match keyword {
        "allOf" | "anyOf" | "oneOf" | "prefixItems" | "items" if value.is_array() => Holds::ListOfSchemas,
        "properties" | "patternProperties" | "dependentSchemas" | "dependencies" | "$defs"
        | "definitions"
            if value.is_object() =>
        {
            Holds::NamedSchemas
        }
        "items"
        | "additionalItems"
        | "unevaluatedItems"
        | "contains"
        | "additionalProperties"
        | "unevaluatedProperties"
        | "propertyNames"
        | "not"
        | "if"
        | "then"
        | "else"
            if value.is_object() =>
        {
            Holds::Schema
        }
        _ => Holds::Data,
    }
}

/// The schemas in the value of `keyword`.
pub fn subschemas<'j>(keyword: &str, value: Json<'j>) -> Vec<Json<'j>> {
    match holds(keyword, value) {
        Holds::Data => Vec::new(),
        Holds::Schema => vec![value],
        Holds::ListOfSchemas => value.items().collect(),
        Holds::NamedSchemas => value.members().map(|(_, schema)| schema).collect(),
    }
}

/// Writes `keyword` and its value. `write` writes each schema in the value, and gets its name if it has one.
pub fn write_keyword<'j>(
    out: &mut Out,
    keyword: &str,
    value: Json<'j>,
    write: &mut dyn FnMut(&mut Out, Option<&'j str>, Json<'j>),
) {
    out.key(keyword);
    match holds(keyword, value) {
        Holds::Data => copy(out, value),
        Holds::Schema => write(out, None, value),
        Holds::ListOfSchemas => out.array(|out| value.items().for_each(|schema| write(out, None, schema))),
        Holds::NamedSchemas => out.object(|out| {
            for (name, schema) in value.members() {
                out.key(name.text());
                write(out, Some(name.text()), schema);
            }
        }),
    }
}

pub const ALL_TYPES: [&str; 6] = ["object", "array", "string", "number", "boolean", "null"];

pub fn copy(out: &mut Out, value: Json<'_>) {
    out.copy(value, &|_| true);
}

pub fn write_text(out: &mut Out, key: &str, text: &str) {
    out.key(key);
    out.string(text);
}

pub fn write_flag(out: &mut Out, key: &str, flag: bool) {
    out.key(key);
    out.bool(flag);
}

pub fn write_texts<'t>(out: &mut Out, key: &str, texts: impl IntoIterator<Item = &'t str>) {
    out.key(key);
    out.array(|out| texts.into_iter().for_each(|text| out.string(text)));
}

/// The member `key` of `object`, if it is a string that is not blank.
pub fn text_at<'j>(object: Json<'j>, key: &str) -> Option<&'j str> {
    object.get(key)?.as_str().filter(|text| !text.trim().is_empty())
}

pub fn flag_at(object: Json<'_>, key: &str) -> Option<bool> {
    object.get(key)?.as_bool()
}

/// The items of the list at `key`, or none if it is left out.
pub fn items_at<'j>(object: Json<'j>, key: &str) -> impl Iterator<Item = Json<'j>> + use<'j> {
    object.get(key).into_iter().flat_map(Json::items)
}

/// The members of the object at `key`, or none if it is left out.
pub fn members_at<'j>(object: Json<'j>, key: &str) -> impl Iterator<Item = (&'j str, Json<'j>)> + use<'j> {
    object.get(key).into_iter().flat_map(Json::members).map(|(name, value)| (name.text(), value))
}

/// Each `$ref` in `schema`, at any depth.
pub fn references(schema: Json<'_>) -> Vec<&str> {
    let (mut found, mut pending) = (Vec::new(), vec![schema]);
    while let Some(schema) = pending.pop() {
        found.extend(text_at(schema, "$ref"));
        pending.extend(schema.members().flat_map(|(keyword, value)| subschemas(keyword.text(), value)));
    }
    found
}
