//! Microsoft's Semantic Kernel, which takes a list of parameters and rebuilds the root schema from it.

use aicf_core::tables::SEMANTIC_KERNEL_PLUGIN;
use aicf_core::text::backticked;

use super::subject::{Described, Subject, descriptor};
use crate::dialect::{Dialect, Object, array};
use crate::schema::Others;

/// Root keywords that need no note: Semantic Kernel rebuilds them from the parameters, or they assert
/// nothing.
const HARMLESS: &[&str] =
    &["type", "properties", "required", "title", "description", "default", "examples", "format"];

pub(super) fn describe(subject: &Subject<'_>, name: &str) -> Described {
    let mut schema = subject.schema(Dialect::Portable)?.clone();
    if schema.root.get("$defs").is_some() {
        return Err(
            "the schema needs `$defs`, for recursion or for its size, and Semantic Kernel drops them"
                .to_owned(),
        );
    }
    // Of the characters that `Dialect::Portable` allows in a name, Semantic Kernel refuses only the dot.
    if let Some((name, ..)) = schema.parameters.iter().find(|(name, ..)| name.contains('.')) {
        return Err(format!(
            "Semantic Kernel refuses a parameter name with a dot, such as {}",
            backticked(name)
        ));
    }
    // Semantic Kernel is sent no root schema, so the root's constraints go into the tool's description.
    let root = subject.model.merge(&[subject.input]);
    if schema.parameters.is_empty() && matches!(root.others(), Others::Like(_)) {
        return Err("the root is a map, and Semantic Kernel takes only named parameters".to_owned());
    }
    let mut notes: Vec<_> = schema.root_notes.iter().map(|note| format!("{{{note}}}")).collect();
    let is_lost = |(key, value): &&(String, String)| {
        !(HARMLESS.contains(&key.as_str())
            || key == "additionalProperties" && matches!(value.as_str(), "false" | "true" | "{}"))
    };
    for (key, value) in schema.root.0.iter().filter(is_lost) {
        notes.push(format!("{{{key}: {value}}}"));
        schema.omissions.push(format!(
            "Semantic Kernel cannot have `{key}` at the root, so the tool's description states it"
        ));
    }

    let parameter = |(name, json, is_required): &(String, String, bool)| {
        Object::default()
            .with_text("name", name)
            .with("is_required", is_required)
            .with("schema_data", json)
            .to_json()
    };
    notes.insert(0, subject.description.to_owned());
    let function = Object::default()
        .with_text("name", name)
        .with_text("plugin_name", SEMANTIC_KERNEL_PLUGIN)
        .with_text("description", &notes.join("\n\n"))
        .with("is_prompt", false)
        .with("parameters", array(schema.parameters.iter().map(parameter)))
        .with("additional_properties", subject.metadata());
    Ok((descriptor(&function, &schema, false), None))
}
