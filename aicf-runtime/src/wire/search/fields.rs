//! The searchable texts of a capability, grouped into sections. A match in a name weighs more than a match in
//! a description.

use aicf_core::json::{Json, parse_json};
use aicf_core::tables::CapabilityInfo;

#[derive(Clone, Copy)]
pub(super) enum Section {
    /// The id, the names and the tags.
    Names,
    Description,
    ParameterNames,
    /// The parameters' descriptions and allowed values.
    ParameterDetails,
}

/// In the order of [`Section`].
pub(super) const WEIGHTS: [f32; 4] = [2.0, 1.0, 1.0, 0.5];

pub(super) fn for_each_text(
    capability: &CapabilityInfo,
    tool_name: &str,
    add: &mut dyn FnMut(Section, &str),
) {
    for name in [&*capability.id, &capability.name, tool_name]
        .into_iter()
        .chain(capability.tags.iter().map(|tag| &**tag))
    {
        add(Section::Names, name);
    }
    add(Section::Description, &capability.description);
    if !capability.description.contains(&*capability.summary) {
        add(Section::Description, &capability.summary);
    }
    if let Ok(schema) = parse_json(&capability.input_schema) {
        add_schema(schema.root(), add);
    }
}

fn add_schema(schema: Json<'_>, add: &mut dyn FnMut(Section, &str)) {
    for (keyword, value) in schema.members() {
        match keyword.text() {
            "description" | "title" | "const" => add(Section::ParameterDetails, value.text()),
            "enum" => value.items().for_each(|allowed| add(Section::ParameterDetails, allowed.text())),
            "properties" | "$defs" => {
                for (name, member) in value.members() {
                    add(Section::ParameterNames, name.text());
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
