//! An expression as it was written.

use aicf_core::tables::{Arithmetic, Comparison};

use super::mistake::Span;

#[derive(Clone, Debug)]
pub(super) struct Syntax {
    pub construct: Construct,
    pub span: Span,
    /// The height of the tree under this node, counting the node: 1 for `a`, and 2 for `a + b`.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Construct {
    Bool(bool),
    Int(i64),
    Double(f64),
    Text(String),
    List(Vec<Syntax>),
    Name(String),
    Select(Box<Syntax>, Word),
    Index(Box<Syntax>, Box<Syntax>),
    Call { target: Option<Box<Syntax>>, name: Word, arguments: Vec<Syntax> },
    Not(Box<Syntax>),
    Negate(Box<Syntax>),
    And(Vec<Syntax>),
    Or(Vec<Syntax>),
    Choice(Box<[Syntax; 3]>),
    Binary(Operator, Box<[Syntax; 2]>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Compare(Comparison),
    In,
    Arithmetic(Arithmetic),
}

impl Construct {
    pub fn operands(&self) -> Vec<&Syntax> {
        match self {
            Self::Bool(_) | Self::Int(_) | Self::Double(_) | Self::Text(_) | Self::Name(_) => Vec::new(),
            Self::List(all) | Self::And(all) | Self::Or(all) => all.iter().collect(),
            Self::Select(only, _) | Self::Not(only) | Self::Negate(only) => vec![only],
            Self::Index(container, key) => vec![container, key],
            Self::Call { target, arguments, .. } => target.as_deref().into_iter().chain(arguments).collect(),
            Self::Choice(parts) => parts.iter().collect(),
            Self::Binary(_, sides) => sides.iter().collect(),
        }
    }
}

impl Syntax {
    pub fn as_name(&self) -> Option<&str> {
        if let Construct::Name(name) = &self.construct { Some(name) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Construct::Text(text) = &self.construct { Some(text) } else { None }
    }
}
