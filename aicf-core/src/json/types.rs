//! Sets of JSON Schema types.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of JSON Schema types. `number` is [`Self::INTEGER`] and [`Self::FRACTION`] together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Types(pub u8);

impl Types {
    pub const NONE: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const INTEGER: Self = Self(4);
    pub const FRACTION: Self = Self(8);
    pub const NUMBER: Self = Self(12);
    pub const STRING: Self = Self(16);
    pub const ARRAY: Self = Self(32);
    pub const OBJECT: Self = Self(64);
    pub const ALL: Self = Self(127);

    /// Each name that the `type` keyword takes, `number` before the `integer` that it includes.
    pub const NAMED: [(&'static str, Self); 7] = [
        ("object", Self::OBJECT),
        ("array", Self::ARRAY),
        ("string", Self::STRING),
        ("number", Self::NUMBER),
        ("integer", Self::INTEGER),
        ("boolean", Self::BOOLEAN),
        ("null", Self::NULL),
    ];

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The fewest named types that cover this set.
    pub fn split(self) -> impl Iterator<Item = (&'static str, Self)> {
        let unused = if self.overlaps(Self::FRACTION) { Self::INTEGER } else { Self::NUMBER };
        Self::NAMED.into_iter().filter(move |(_, types)| *types != unused && self.overlaps(*types))
    }

    /// The JSON type name of a single value, given that value's `Json::types`. An integer is called `number`.
    pub fn name(self) -> &'static str {
        if self == Self::INTEGER { "number" } else { self.split().next().map_or("null", |(name, _)| name) }
    }

    /// The set in words, such as `a string or null`.
    pub fn describe(self) -> String {
        let with_article = |(name, _)| match name {
            "null" => name.to_owned(),
            "object" | "array" | "integer" => format!("an {name}"),
            _ => format!("a {name}"),
        };
        self.split().map(with_article).collect::<Vec<_>>().join(" or ")
    }
}

impl BitOr for Types {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Types {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Types {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
