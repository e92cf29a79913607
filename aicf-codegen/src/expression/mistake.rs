//! What is wrong with an expression.

use std::ops::Range;

/// A range of the expression's bytes.
pub type Span = Range<usize>;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: String,
    /// Set if the mistake is that the expression names a record or a caller's attribute that no file
    /// declares.
    pub undeclared: Option<Undeclared>,
}

/// The kinds of name that may be declared outside the expression's own file: a record, such as `refunds` in
/// `user.refunds`, or an attribute, such as `region` in `caller.region`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undeclared {
    Record,
    Attribute,
    /// A constant or a variable.
    NamedValue,
}

pub(super) fn mistake<T>(
    span: &Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Result<T, Mistake> {
    Err(Mistake { span: span.clone(), message: message.into(), help: help.into(), undeclared: None })
}
