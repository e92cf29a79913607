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
    // Strict modes can need the schema rewritten, for example with optional properties made nullable. The SDK
    // may call any model, so aicf could not know which rewrite to undo in the arguments. The tool is strict
    // only if both OpenAI and Anthropic take its schema with no rewrite and no omission.
    let unchanged = |dialect| {
        subject.schema(dialect).ok().filter(|schema| !schema.is_rewritten && schema.omissions.is_empty())
    };
    let strict = unchanged(Dialect::OpenAiStrict)
        .and_then(|schema| Some(budgeted(tool(schema, true), unchanged(Dialect::AnthropicStrict)?)));
    Ok((tool(subject.schema(Dialect::Portable)?, false), strict))
}
