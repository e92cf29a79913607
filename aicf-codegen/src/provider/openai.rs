//! OpenAI's two APIs, which wrap the same function differently.

use super::subject::{Described, Subject, descriptor};
use crate::dialect::{Dialect, Object};
use crate::schema::{Keyword, Node};

pub(super) fn responses(subject: &Subject<'_>, name: &str) -> Described {
    describe(subject, [Dialect::OpenAiStrict, Dialect::OpenAi], |function| {
        let mut tool = subject.headed(Object::default().with_text("type", "function"), name);
        tool.0.extend(function.0);
        if subject.capability.programmatic {
            tool.push("allowed_callers", r#"["direct","programmatic"]"#);
        }
        tool
    })
}

pub(super) fn chat(subject: &Subject<'_>, name: &str) -> Described {
    // The two dialects differ only in patterns, and most schemas have none.
    let nodes = subject.model.reachable(&[subject.input], Node::children);
    let has_pattern = nodes
        .iter()
        .flat_map(|id| &subject.model[*id].keywords)
        .any(|keyword| matches!(keyword, Keyword::Pattern(_)));
    let dialects = if has_pattern {
        [Dialect::ChatStrict, Dialect::Chat]
    } else {
        [Dialect::OpenAiStrict, Dialect::OpenAi]
    };
    describe(subject, dialects, |function| {
        let mut inner = subject.headed(Object::default(), name);
        inner.0.extend(function.0);
        Object::default().with_text("type", "function").with("function", inner.to_json())
    })
}

/// `strict` is always stated: without it, the Responses API makes optional properties required.
fn describe(
    subject: &Subject<'_>,
    [strict, lenient]: [Dialect; 2],
    wrap: impl FnOnce(Object) -> Object,
) -> Described {
    let strict = subject.schema(strict);
    let is_strict = strict.is_ok();
    let schema = strict.or_else(|_| subject.schema(lenient))?;
    let tool = wrap(Object::default().with("parameters", &schema.json).with("strict", is_strict));
    Ok((descriptor(&tool, schema, is_strict), None))
}
