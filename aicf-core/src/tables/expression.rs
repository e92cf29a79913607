//! Conditions and records, as the generator has parsed and typed them.

use super::{Bound, Id, List, Text};
use crate::json::Number;

/// The nodes of one expression. A node names each operand by its position in this list. Operands come before
/// the node that uses them, so the last node is the root.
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
    /// An attribute of the caller, by its position in the capability's declared facts.
    Attribute(Id),
    /// A position in the capability's history lists, and a window in nanoseconds.
    History(Id, Option<i64>),
    /// The variable of an enclosing macro, such as `x` in `list.all(x, x > 0)`. 0 is the innermost macro's
    /// variable, 1 is that of the macro around it, and so on.
    Variable(u32),
    /// A top-level argument, such as `args.cents`. It has a node of its own because it is the commonest
    /// operand.
    Argument(Text),
    Select(Id, Text),
    Index(Id, Id),
    Has(Id),

    Not(Id),
    And(List<Id>),
    Or(List<Id>),
    /// `a ? b : c`: the condition, and the two branches.
    Choice(Id, Id, Id),
    Compare(Comparison, Id, Id),
    /// `item in container`: the item, and a list or a map.
    In(Id, Id),
    /// `item in ['a', 'b']`: the item, and the literals, sorted.
    InTexts(Id, List<Text>),
    InNumbers(Id, List<Number>),
    Arithmetic(Arithmetic, Id, Id),
    Call(Function, Id),
    TextTest(TextTest, Id, Id),
    /// `text.matches(...)`: the text, and a row of `Schemas::patterns`.
    Matches(Id, Id),
    /// A macro such as `list.all(x, x > 0)`: the list or map, and the body `x > 0`.
    Macro(Macro, Id, Id),

    /// A whole rule that is written with `field` and `operator` in place of `when`: the path into the
    /// arguments, and the test of the value there.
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

/// A function or operator that takes one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Negate,
    Size,
    Sum,
    /// A sum that starts at `0.0`, for items whose schema type is `number` and not `integer`.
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
    /// The value equals one of these rows of `Schemas::constants`, which are sorted if there are many. With
    /// `matches_containers`, every list or object matches too, so that a model cannot get past a rule on
    /// `"admin"` by sending `["admin"]`.
    In {
        constants: List<Id>,
        matches_containers: bool,
    },
    NotIn(List<Id>),
}
