//! Conditions and records, as the generator has parsed and typed them.

use super::{Bound, Id, List, Text};
use crate::json::Number;

/// The nodes of one expression. An operand is the position of an earlier node, and the last is the root.
pub type Expression = List<Expr>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Expr {
    Bool(bool),
    Int(i64),
    /// The bits of an `f64`.
    Double(u64),
    Text(Text),
    /// In nanoseconds.
    Duration(i64),
    List(List<Id>),

    Name(Name),
    /// A position in the capability's declared facts.
    Fact(Id),
    /// The same, for one that is an attribute of the caller.
    Attribute(Id),
    /// A position in the capability's history lists, and a window in nanoseconds.
    History(Id, Option<i64>),
    /// The variable of a macro, counted from the innermost one outwards.
    Variable(u32),
    /// A property of the arguments, which is the commonest operand.
    Argument(Text),
    Select(Id, Text),
    Index(Id, Id),
    Has(Id),

    Not(Id),
    And(List<Id>),
    Or(List<Id>),
    /// The condition, and the two branches.
    Choice(Id, Id, Id),
    Compare(Comparison, Id, Id),
    /// The item, and a list or a map.
    In(Id, Id),
    /// `in` a list of literals, sorted.
    InTexts(Id, List<Text>),
    InNumbers(Id, List<Number>),
    Arithmetic(Arithmetic, Id, Id),
    Call(Function, Id),
    TextTest(TextTest, Id, Id),
    /// The text, and a row of the patterns.
    Matches(Id, Id),
    /// The list or map, and the body.
    Macro(Macro, Id, Id),

    /// A whole `field` rule: a path into the arguments, and what is asked of the value there.
    Field(List<Text>, FieldTest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Args,
    Output,
    Now,
    UserId,
    TenantId,
    Permissions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    /// How the left operand must compare with the right.
    Order(Bound),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// What takes one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Negate,
    Size,
    Sum,
    /// A sum that starts at `0.0`, for items that their schema calls numbers.
    SumOfDoubles,
    LowerAscii,
    Int,
    Double,
    Timestamp,
    Said,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextTest {
    StartsWith,
    EndsWith,
    Contains,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    Map,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FieldTest {
    Exists,
    Compare(Bound, Number),
    /// The value equals one of these constants, which are sorted if there are many. A list or an object
    /// matches too if `matches_containers`, so that wrapping a value does not get it past the rule.
    In {
        constants: List<Id>,
        matches_containers: bool,
    },
    NotIn(List<Id>),
}
