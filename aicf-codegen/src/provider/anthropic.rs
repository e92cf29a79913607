//! Anthropic's Messages API.

use super::subject::{Described, Subject, budgeted, descriptor};
use crate::dialect::{Dialect, Object, Rendered, array};
use crate::schema::Keyword;

/// The model itself, and each version of the code execution tool that can call a host's tools.
const ALLOWED_CALLERS: &str =
    r#"["direct","code_execution_20250825","code_execution_20260120","code_execution_20260521"]"#;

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
    // Anthropic refuses a strict tool that a program may call.
    if subject.capability.programmatic {
        return Ok((descriptor(&tool(schema).with("allowed_callers", ALLOWED_CALLERS), schema, false), None));
    }
    let strict = subject
        .schema(Dialect::AnthropicStrict)
        .map(|strict| budgeted(descriptor(&tool(strict).with("strict", true), strict, true), strict));
    Ok((descriptor(&tool(schema), schema, false), strict.ok()))
}
