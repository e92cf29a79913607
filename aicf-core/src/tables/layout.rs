//! Layouts: how the Rust type of an input or an output holds each part of its JSON. Decoding, encoding and
//! normalizing (filling in defaults, rounding numbers and lowering the case of uuids) all read these rows.

use super::{Id, List, Text};
use crate::json::Types;

/// The schema that checks a value, and the layout that holds it.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub schema: Id,
    pub layout: Id,
    /// Whether the type has no property with a default to apply, null included, and no uuid to put in lower
    /// case. Normalizing then changes only numbers that an `f64` cannot hold exactly.
    pub is_verbatim: bool,
    /// Whether the Rust type has a place for every member of a valid value.
    pub is_closed: bool,
    /// Whether each part of a value is checked on its own, by a single schema. Filling in a default then
    /// cannot make a valid value invalid, so the value need not be validated again.
    pub stays_valid: bool,
    /// Whether a value can hold an image, a sound or a file.
    pub has_media: bool,
    /// The size in bytes of the largest Rust type that holds the value or a part of it.
    pub largest: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// Held as it is: a string, a boolean, or any JSON value.
    Verbatim,
    Signed,
    Unsigned,
    Float,
    /// A string that is held in lower case.
    Uuid,
    List(Id),
    Tuple(List<Id>),
    /// A struct or a map, of about `size` bytes. `fixed` holds the constant properties, which need no
    /// Rust field.
    Object {
        fields: List<FieldLayout>,
        fixed: List<(Text, Text)>,
        rest: Rest,
        size: u32,
    },
    /// An enum of about `size` bytes.
    Union {
        variants: List<Variant>,
        size: u32,
    },
}

impl Layout {
    /// The first row of every table.
    pub const VERBATIM: Id = 0;
}

/// What a struct does with the members of a JSON object that it has no field for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rest {
    /// The struct cannot hold such members, so they are refused.
    Refused,
    /// The schema allows such members, as with `additionalProperties`, and they are held with this layout.
    Declared(Id),
    /// Undeclared members are kept as plain JSON, if their names pass this schema. A union prefers a variant
    /// that declares all of a value's members to one that would keep some in this way.
    Overflow(Id),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldLayout {
    pub name: Text,
    pub layout: Id,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence {
    Required,
    Optional,
    /// Optional, and null is the same as leaving it out.
    NullByDefault,
    /// Optional. If the property is absent, this row of `Schemas::constants` is filled in.
    Defaulted(Id),
    /// Optional, with a default that cannot be filled in.
    Unfilled,
}

/// One variant of a union. It can hold a value that has one of `types` and passes `guard`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub types: Types,
    pub guard: Guard,
    pub layout: Id,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Guard {
    Always,
    /// The named property has one of these strings as its value, as in `"kind": "card"`.
    Tag(Text, List<Text>),
    /// The value passes all of these schemas.
    Valid(List<Id>),
}

/// The most fields that generated code decodes in one tuple.
pub const MAX_GROUP: usize = 8;
