//! The validator's rows.

use std::cmp::Ordering;

use super::{Id, List, Text};
use crate::json::{Number, Types};
use crate::text::named_enum;

/// A value is valid when it has one of `types` and passes every check.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Schema {
    pub types: Types,
    pub checks: List<Check>,
}

impl Schema {
    /// The first row of every table: the schema `true`.
    pub const ANY: Id = 0;
    /// The second row of every table: the schema `false`.
    pub const NEVER: Id = 1;
}

/// One JSON Schema keyword, or a few that only make sense together. A check about one type passes values of
/// every other type: `Length` passes any number, for example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Check {
    /// An `enum` of strings, sorted if it is longer than [`Check::SHORT_ENUM`].
    Strings(List<Text>),
    /// Any other `enum` or `const`, as rows of `Schemas::constants`. They too are sorted if there are many.
    Values(List<Id>),
    Bound(Bound, Number),
    MultipleOf(Number),
    /// These two apply to a string that is a decimal, such as `"19.90"`.
    DecimalBound(Bound, Number),
    DecimalMultipleOf(Number),
    Length {
        min: u32,
        max: u32,
    },
    Pattern(Id),
    Format(Format),
    Items {
        prefix: List<Id>,
        rest: Option<Id>,
    },
    ItemCount {
        min: u32,
        max: u32,
    },
    UniqueItems,
    Contains {
        schema: Id,
        min: u32,
        max: u32,
    },
    Properties(Properties),
    /// Required names that the same schema does not declare.
    Required(List<Text>),
    PropertyCount {
        min: u32,
        max: u32,
    },
    PropertyNames(Id),
    /// A schema for the whole object that applies when it has this property.
    Dependent(Text, Id),
    /// A reference, or one member of an `allOf`.
    Also(Id),
    AnyOf(List<Id>),
    OneOf(List<Id>),
    /// A union of objects in which the string in the property `tag` picks the case, as in `"kind": "card"`.
    Tagged {
        tag: Text,
        cases: List<(Text, Id)>,
    },
    Not(Id),
    If {
        condition: Id,
        then: Id,
        otherwise: Id,
    },
    /// Marks a string as base64 of this media type, such as `image/png`. It refuses nothing.
    Media(Text),
    /// This and the next two refuse nothing either. This one hides a member from callers without the permission.
    Permission(Text),
    /// Marks a string that shortening would spoil, such as base64.
    Uncut,
    /// Marks a string of `format: path`, so that repeats can compare it by value.
    Path,
    /// This and [`Check::UnevaluatedProperties`] come last among a schema's checks, since they apply to what
    /// the other checks leave over.
    UnevaluatedItems(Id),
    UnevaluatedProperties(Id),
}

impl Check {
    pub const SHORT_ENUM: usize = 32;
}

/// `properties`, `required`, `patternProperties` and `additionalProperties`, which are checked together in
/// one pass over an object's members.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Properties {
    pub declared: List<Property>,
    /// How many of `declared` are required.
    pub required: u32,
    /// Each pattern with its schema.
    pub patterns: List<(Id, Id)>,
    pub others: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property {
    pub name: Text,
    pub schema: Id,
    pub required: bool,
}

/// How a number must compare with a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    AtLeast,
    Above,
    AtMost,
    Below,
}

impl Bound {
    #[inline]
    pub fn admits(self, order: Ordering) -> bool {
        match self {
            Self::AtLeast => order.is_ge(),
            Self::Above => order.is_gt(),
            Self::AtMost => order.is_le(),
            Self::Below => order.is_lt(),
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::Above => "more than",
            Self::AtMost => "at most",
            Self::Below => "less than",
        }
    }
}

named_enum! {
    /// A `format` that the validator enforces. Any other `format` is only a note, and refuses nothing.
    pub enum Format {
        DateTime = "date-time",
        Date = "date",
        Time = "time",
        Uuid = "uuid",
        Email = "email",
        Ipv4 = "ipv4",
        Ipv6 = "ipv6",
        Uri = "uri",
        Decimal = "decimal",
        Hostname = "hostname",
    }
}

impl Format {
    /// A string of this format.
    pub fn example(self) -> &'static str {
        match self {
            Self::DateTime => "2030-01-31T09:30:00Z",
            Self::Date => "2030-01-31",
            Self::Time => "09:30:00Z",
            Self::Uuid => "3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b",
            Self::Email => "name@example.com",
            Self::Ipv4 => "192.0.2.1",
            Self::Ipv6 => "2001:db8::1",
            Self::Uri => "https://example.com/page",
            Self::Decimal => "19.90",
            Self::Hostname => "example.com",
        }
    }
}
