//! The texts of a capability, sorted by how much they say of what it does.

use crate::json::{Document, Json};
use crate::tables::CapabilityInfo;

#[derive(Clone, Copy)]
pub(super) enum Field {
    /// The id, the names and the tags.
    Names,
    Description,
    ParameterNames,
    /// The parameters' descriptions and allowed values.
    ParameterDetails,
}

/// In the order of [`Field`].
pub(super) const WEIGHTS: [f32; 4] = [2.0, 1.0, 1.0, 0.5];

pub(super) fn for_each_text(capability: &CapabilityInfo, tool_name: &str, add: &mut dyn FnMut(Field, &str)) {
    for name in [&*capability.id, &capability.name, tool_name]
        .into_iter()
        .chain(capability.tags.iter().map(|tag| &**tag))
    {
        add(Field::Names, name);
    }
    add(Field::Description, &capability.description);
    if !capability.description.contains(&*capability.summary) {
        add(Field::Description, &capability.summary);
    }
    if let Ok(schema) = Document::parse(&capability.input_schema) {
        add_schema(schema.root(), add);
    }
}

fn add_schema(schema: Json<'_>, add: &mut dyn FnMut(Field, &str)) {
    for (keyword, value) in schema.members() {
        match keyword.text() {
            "description" | "title" | "const" => add(Field::ParameterDetails, value.text()),
            "enum" => value.items().for_each(|allowed| add(Field::ParameterDetails, allowed.text())),
            "properties" | "$defs" => {
                for (name, member) in value.members() {
                    add(Field::ParameterNames, name.text());
                    add_schema(member, add);
                }
            }
            "anyOf" | "oneOf" | "allOf" | "prefixItems" => {
                value.items().for_each(|part| add_schema(part, add))
            }
            "items" | "additionalProperties" => add_schema(value, add),
            _ => {}
        }
    }
}
