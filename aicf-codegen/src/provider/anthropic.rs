//! Anthropic's Messages API.

use super::subject::{Described, Subject, budgeted, descriptor};
use crate::dialect::{Dialect, Object, Rendered, array};
use crate::schema::Keyword;

pub(super) fn describe(subject: &Subject<'_>, name: &str) -> Described {
    let examples = subject.model[subject.input].keywords.iter().find_map(|keyword| match keyword {
        Keyword::Examples(examples) if !examples.is_empty() => Some(examples),
        _ => None,
    });
    let tool = |schema: &Rendered| {
        let mut tool = subject.headed(Object::default(), name).with("input_schema", &schema.json);
        if let Some(examples) = examples {
            tool.push("input_examples", array(examples.iter().map(|example| example.json().to_text())));
        }
        tool
    };
    let schema = subject.schema(Dialect::Anthropic)?;
    let strict = subject
        .schema(Dialect::AnthropicStrict)
        .map(|strict| budgeted(descriptor(&tool(strict).with("strict", true), strict, true), strict));
    Ok((descriptor(&tool(schema), schema, false), strict.ok()))
}
