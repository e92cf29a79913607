//! LangChain, which reads `schema` in JavaScript and `parameters` in Python.

use super::subject::{Described, Subject, descriptor};
use crate::dialect::{Dialect, Object};

pub(super) fn describe(subject: &Subject<'_>, name: &str) -> Described {
    let schema = subject.schema(Dialect::Portable)?;
    let tool = subject
        .headed(Object::default(), name)
        .with("schema", &schema.json)
        .with("parameters", &schema.json)
        .with("metadata", subject.metadata());
    Ok((descriptor(&tool, schema, false), None))
}
