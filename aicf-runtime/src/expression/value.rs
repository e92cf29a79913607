//! The result of evaluating an expression: a value, or the reasons why there is none.

use std::ops::BitOr;

use aicf_core::format::Decimal;
use aicf_core::json::{Json, Kind, Number};
use aicf_core::time::Timestamp;

#[cfg(feature = "history")]
use crate::entry::Entry;

/// Why an expression has no value: a set of causes.
// It takes a whole word for the same reason as the tag of `Value`, with which it shares a `Result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecided(u64);

impl Undecided {
    pub(super) const NONE: Self = Self(0);
    /// An argument, a member, a map key or a part of the caller is not there.
    pub const ABSENT: Self = Self(1);
    /// The host did not supply a fact at all. `has(facts.order.total)` is then undecided, whereas it is false
    /// if `order` is supplied without `total`.
    pub const ABSENT_FACT: Self = Self(2);
    /// An argument is not there, and its default could not be filled in.
    pub const UNFILLED: Self = Self(4);
    /// Anything that CEL calls an error, and history or a clock that is not at hand.
    pub const ERROR: Self = Self(8);
    pub const OUT_OF_STEPS: Self = Self(16);

    pub fn includes(self, cause: Self) -> bool {
        self.0 & cause.0 != 0
    }

    /// `Ok(value)` if this set of causes is empty, and otherwise the causes as the error.
    #[inline]
    pub(super) fn or_else<T>(self, value: T) -> Result<T, Self> {
        if self == Self::NONE { Ok(value) } else { Err(self) }
    }
}

impl BitOr for Undecided {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Both values, or else the causes of whichever are undecided, combined.
#[inline]
pub(super) fn both<A, B>(
    left: Result<A, Undecided>,
    right: Result<B, Undecided>,
) -> Result<(A, B), Undecided> {
    match (left, right) {
        (Ok(left), Ok(right)) => Ok((left, right)),
        (Err(left), Err(right)) => Err(left | right),
        (Err(cause), _) | (_, Err(cause)) => Err(cause),
    }
}

/// The value of an expression. It borrows from the inputs or is a range of a `Workspace` buffer, so that it
/// can be `Copy`.
// With a tag of one byte, values are copied in unaligned pieces, and a `filter` takes half as long again.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(super) enum Value<'a> {
    /// Only an item of a list can be null. An expression that reads such an item gets `Undecided::ABSENT`.
    Null,
    Bool(bool),
    Int(i64),
    /// An integer above `i64::MAX`.
    Unsigned(u64),
    Double(f64),
    /// A computed decimal. One that was read is still `Text`.
    Decimal(Decimal),
    Text(&'a str),
    /// A string that the expression built, as a range of `Workspace::text`.
    BuiltText(u32, u32),
    Timestamp(Timestamp),
    /// In nanoseconds.
    Duration(i64),
    Object(Json<'a>),
    Array(Json<'a>),
    /// A list that the expression built, as a range of `Workspace::items`.
    BuiltList(u32, u32),
    Permissions(&'a [String]),
    #[cfg(feature = "history")]
    Entries(&'a [Entry]),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn of_json(json: Json<'a>) -> Self {
        match json.kind() {
            Kind::Null => Self::Null,
            Kind::Bool(value) => Self::Bool(value),
            Kind::Number(Number::Signed(value)) => Self::Int(value),
            Kind::Number(Number::Unsigned(value)) => Self::Unsigned(value),
            Kind::Number(Number::Float(value)) => Self::Double(value),
            Kind::String(text) => Self::Text(text),
            Kind::Array => Self::Array(json),
            Kind::Object => Self::Object(json),
        }
    }

    /// The value of a member, or `Undecided::ABSENT` if the member is absent or null.
    #[inline]
    pub fn of_member(member: Option<Json<'a>>) -> Result<Self, Undecided> {
        member.map_or(Self::Null, Self::of_json).present()
    }

    #[inline]
    pub fn present(self) -> Result<Self, Undecided> {
        if matches!(self, Self::Null) { Err(Undecided::ABSENT) } else { Ok(self) }
    }

    #[inline]
    pub fn as_number(self) -> Option<Number> {
        match self {
            Self::Int(value) => Some(Number::Signed(value)),
            Self::Unsigned(value) => Some(Number::Unsigned(value)),
            Self::Double(value) => Some(Number::Float(value)),
            _ => None,
        }
    }

    /// How many items it has, if it is a list.
    #[inline]
    pub fn list_length(self) -> Option<usize> {
        match self {
            Self::Array(array) => Some(array.count()),
            Self::BuiltList(start, end) => Some((end - start) as usize),
            Self::Permissions(permissions) => Some(permissions.len()),
            #[cfg(feature = "history")]
            Self::Entries(entries) => Some(entries.len()),
            _ => None,
        }
    }
}

pub(super) type Evaluated<'a> = Result<Value<'a>, Undecided>;
