//! Google's two Gemini APIs.

use super::subject::{Described, Subject, descriptor};
use crate::dialect::{Dialect, Object};

pub(super) fn describe(subject: &Subject<'_>, name: &str) -> Described {
    let tool = subject.headed(Object::default(), name);
    let (tool, schema) = match subject.schema(Dialect::GeminiOpenApi) {
        // Gemini refuses an object with no properties, so a tool without arguments gets no `parameters`.
        Ok(schema) if schema.root.get("properties") == Some("{}") => (tool, schema),
        Ok(schema) => (tool.with("parameters", &schema.json), schema),
        Err(_) => subject
            .schema(Dialect::GeminiJsonSchema)
            .map(|schema| (tool.with("parametersJsonSchema", &schema.json), schema))?,
    };
    Ok((descriptor(&tool, schema, false), None))
}

pub(super) fn describe_for_interactions(subject: &Subject<'_>, name: &str) -> Described {
    let schema = subject.schema(Dialect::GeminiInteractions)?;
    let tool = subject
        .headed(Object::default().with_text("type", "function"), name)
        .with("parameters", &schema.json);
    Ok((descriptor(&tool, schema, false), None))
}
