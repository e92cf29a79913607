//! What is wrong with an expression.

use std::ops::Range;

/// A range of the expression's bytes.
pub type Span = Range<usize>;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: String,
    /// Whether it is a name in history that no record writes.
    pub is_unknown_record: bool,
}

pub(super) fn mistake<T>(
    span: &Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Result<T, Mistake> {
    Err(Mistake { span: span.clone(), message: message.into(), help: help.into(), is_unknown_record: false })
}
