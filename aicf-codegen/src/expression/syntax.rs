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
    /// A constant that is a mapping. Authors cannot write one in an expression.
    Table(Vec<(String, Syntax)>),
    /// Such a table with an index that is not a literal: the index, and the table's members.
    Lookup(Box<Syntax>, Vec<(String, Syntax)>),
    Name(String),
    Select(Box<Syntax>, Word),
    Index(Box<Syntax>, Box<Syntax>),
    Call {
        target: Option<Box<Syntax>>,
        name: Word,
        arguments: Vec<Syntax>,
    },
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
            Self::Table(members) => members.iter().map(|(_, value)| value).collect(),
            Self::Lookup(key, members) => members.iter().map(|(_, value)| value).chain([&**key]).collect(),
            Self::Index(container, key) => vec![container, key],
            Self::Call { target, arguments, .. } => target.as_deref().into_iter().chain(arguments).collect(),
            Self::Choice(parts) => parts.iter().collect(),
            Self::Binary(_, sides) => sides.iter().collect(),
        }
    }
}

impl Syntax {
    /// Whether this is a table, or a lookup that gives one.
    pub fn has_tables(&self) -> bool {
        match &self.construct {
            Construct::Table(_) => true,
            Construct::Lookup(_, members) => members.iter().any(|(_, value)| value.has_tables()),
            _ => false,
        }
    }

    /// For a table, the list of its keys, which is what `size` and the macros see of any map.
    pub fn keys(&self) -> Option<Self> {
        let Construct::Table(members) = &self.construct else { return None };
        let node = |construct, depth| Self { construct, span: self.span.clone(), depth };
        Some(node(
            Construct::List(members.iter().map(|(key, _)| node(Construct::Text(key.clone()), 1)).collect()),
            2,
        ))
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Construct::Name(name) = &self.construct { Some(name) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Construct::Text(text) = &self.construct { Some(text) } else { None }
    }
}
