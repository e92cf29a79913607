//! Conditions and records, as the generator has parsed and typed them.

use super::{Bound, Id, List, Text};
use crate::json::Number;
use crate::text::named_enum;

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
    /// The mantissa and the scale of a short decimal: 1990 and 2 for `19.90`.
    Decimal(i64, u32),
    List(List<Id>),

    Name(Name),
    /// A position in the capability's declared facts.
    Fact(Id),
    /// An attribute of the caller, by its position in the capability's declared facts.
    Attribute(Id),
    /// A position in the capability's history lists, and a window in nanoseconds. Only the generator sees it,
    /// since lowering puts `Entries` in its place.
    History(Id, Option<i64>),
    Entries(HistoryRead),
    /// `Call(function, operand)`, where a store can give the result without reading the list. The third id is the
    /// `Entries` node, and the text is the member that is summed, as in `list.map(r, r.cents).sum()`.
    Total(Function, Id, Id, Option<Text>),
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
    /// Like `Compare`, `In` and `TextTest`, for strings that stand for a value.
    CompareAs(Reading, Comparison, Id, Id),
    InAs(Reading, Id, Id),
    TextTestAs(Meaning, TextTest, Id, Id),
    /// `isWithin`: the value, and a place or a list of places.
    Within(Meaning, Id, Id),
    /// The time, then for `addMonths` their number, and then the zone if there is one.
    Calendar(Calendar, List<Id>),
    /// A table of constants with an index: the key, the table's sorted keys, and the value under each.
    Lookup(Id, List<Text>, List<Id>),
    Arithmetic(Arithmetic, Id, Id),
    DecimalArithmetic(Arithmetic, Id, Id),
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

/// A list of history with its window, such as `tenant.refunds.this('month', caller.zone)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HistoryRead {
    /// A position in the capability's history lists.
    pub list: Id,
    /// In nanoseconds.
    pub window: Option<i64>,
    /// The period of `this(..)`, and the node of its zone.
    pub period: Option<(Calendar, Option<Id>)>,
    pub look_up: Option<LookUp>,
}

/// Says that only the entries of one key matter, as in `list.exists(r, r.order == args.order)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LookUp {
    /// The node that uses the list: a macro, or `in`.
    pub user: Id,
    pub key: Id,
    /// The member that is compared with the key, or `None` for the entry itself.
    pub member: Option<Text>,
    /// How they are compared, if by value. The entry is the first side.
    pub reading: Option<Reading>,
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
    SumOfDecimals,
    Last,
    /// `decimal(s)`, `email(s)` and the like, which fail on a string of another format.
    Read(Meaning),
    /// A computed decimal as a string. A string stays as it is.
    DecimalText,
    IsIp,
    IsPublic,
    Scheme,
    Hostname,
    EscapedPath,
    Domain,
    FileName,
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
    /// `all(i, x, p)` and `exists(i, x, p)`. The index is the outer of their two variables.
    AllIndexed,
    ExistsIndexed,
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
    /// Compares by value with some of these constants. `NotEqual` holds if none is equal.
    ByValue(Meaning, Comparison, List<Id>),
}

named_enum! {
    /// What a string stands for, going by its schema's `format`. Each name is that of the function that makes one.
    pub enum Meaning {
        Decimal = "decimal",
        DateTime = "timestamp",
        Date = "date",
        Uuid = "uuid",
        Email = "email",
        Hostname = "hostname",
        Ip = "ip",
        Uri = "url",
        Path = "path",
    }
}

/// How the two sides of a comparison are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub meaning: Meaning,
    /// Whether each side is a plain string. If a plain string is malformed, it equals nothing. If one that was
    /// meant to have the format is malformed, it is doubtful.
    pub is_plain: (bool, bool),
}

named_enum! {
    /// The calendar's functions, which all take a zone.
    pub enum Calendar {
        FullYear = "getFullYear",
        Month = "getMonth",
        Date = "getDate",
        DayOfMonth = "getDayOfMonth",
        DayOfWeek = "getDayOfWeek",
        DayOfYear = "getDayOfYear",
        Hours = "getHours",
        Minutes = "getMinutes",
        Seconds = "getSeconds",
        Milliseconds = "getMilliseconds",
        AddMonths = "addMonths",
        DayOf = "date",
        StartOf = "timestamp",
        /// `this('day')` on a list of history, and likewise the next three.
        ThisDay = "day",
        ThisWeek = "week",
        ThisMonth = "month",
        ThisYear = "year",
    }
}
