//! Amazon Bedrock's Converse API. Only some of its models take `strict`, so it is never sent.

use super::subject::{Described, Subject, descriptor};
use crate::dialect::{Dialect, Object};

pub(super) fn describe(subject: &Subject<'_>, name: &str) -> Described {
    let schema = subject.schema(Dialect::Portable)?;
    let specification = subject
        .headed(Object::default(), name)
        .with("inputSchema", Object::default().with("json", &schema.json).to_json());
    Ok((descriptor(&Object::default().with("toolSpec", specification.to_json()), schema, false), None))
}
