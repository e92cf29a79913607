//! What is wrong with an expression.

use std::ops::Range;

/// A range of the expression's bytes.
pub type Span = Range<usize>;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: String,
    /// What it names, if the mistake is that no file declares that.
    pub undeclared: Option<Undeclared>,
}

/// What another file than the expression's own declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undeclared {
    Record,
    Attribute,
}

pub(super) fn mistake<T>(
    span: &Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Result<T, Mistake> {
    Err(Mistake { span: span.clone(), message: message.into(), help: help.into(), undeclared: None })
}
