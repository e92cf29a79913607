//! Vercel's AI SDK, whose tools are keyed by name.

use super::subject::{Described, Subject, budgeted, descriptor};
use crate::dialect::{Dialect, Object, Rendered};

pub(super) fn describe(subject: &Subject<'_>, _: &str) -> Described {
    let tool = |schema: &Rendered, is_strict| {
        let tool = Object::default()
            .with("description", &subject.description_json)
            .with("inputSchema", &schema.json)
            .with("strict", is_strict);
        descriptor(&tool, schema, is_strict)
    };
    // The model behind it is unknown, so nothing could undo a rewrite: strict only if none is needed.
    let unchanged = |dialect| {
        subject.schema(dialect).ok().filter(|schema| !schema.is_rewritten && schema.omissions.is_empty())
    };
    let strict = unchanged(Dialect::OpenAiStrict)
        .and_then(|schema| Some(budgeted(tool(schema, true), unchanged(Dialect::AnthropicStrict)?)));
    Ok((tool(subject.schema(Dialect::Portable)?, false), strict))
}
