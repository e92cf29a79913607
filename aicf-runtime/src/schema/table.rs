//! Schemas as flat tables linked by index. The generator builds them; generated code holds them
//! as statics.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::OnceLock;

use super::pattern::Engines;
use super::{Format, Pattern};
use crate::json::{Builder, Document, Json, Number, Types};
use crate::typed::Layout;

/// A position in a table.
pub type Id = u32;
/// Text that is static in generated code and owned in the generator.
pub type Text = Cow<'static, str>;
/// A slice that is static in generated code and owned in the generator.
pub type List<T> = Cow<'static, [T]>;

/// Every schema of a bundle.
#[derive(Debug, Default)]
pub struct Schemas {
    pub schemas: List<Schema>,
    pub layouts: List<Layout>,
    pub patterns: List<Pattern>,
    /// The JSON text of enum values, defaults and the values of conditions.
    pub constants: List<Text>,
    parsed_constants: OnceLock<Box<[OnceLock<Document<'static>>]>>,
    pub(super) engines: OnceLock<Box<[Engines]>>,
}

impl Schemas {
    pub const fn new(
        schemas: List<Schema>,
        layouts: List<Layout>,
        patterns: List<Pattern>,
        constants: List<Text>,
    ) -> Self {
        Self {
            schemas,
            layouts,
            patterns,
            constants,
            parsed_constants: OnceLock::new(),
            engines: OnceLock::new(),
        }
    }

    #[inline]
    pub fn constant(&self, id: Id) -> Json<'_> {
        let parsed =
            self.parsed_constants.get_or_init(|| self.constants.iter().map(|_| OnceLock::new()).collect());
        let parse = || match Document::parse(&self.constants[id as usize]) {
            Ok(document) => document.into_owned(),
            Err(_) => Document::build(Builder::null),
        };
        parsed[id as usize].get_or_init(parse).root()
    }
}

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

/// One keyword, or a few that only make sense together. A check passes values of other types than
/// the one it is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Check {
    /// An `enum` of strings, sorted if it is longer than [`Check::SHORT_ENUM`].
    Strings(List<Text>),
    /// Any other `enum` or `const`, as constants.
    Values(List<Id>),
    Bound(Bound, Number),
    MultipleOf(Number),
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
    /// `required` counts the required ones among `declared`; `patterns` pairs a pattern with a schema.
    Properties {
        declared: List<Property>,
        required: u32,
        patterns: List<(Id, Id)>,
        others: Option<Id>,
    },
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
    /// A union of objects that the string under `tag` tells apart.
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
    /// Last among the checks, like [`Check::UnevaluatedProperties`].
    UnevaluatedItems(Id),
    UnevaluatedProperties(Id),
}

impl Check {
    pub const SHORT_ENUM: usize = 32;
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
