//! How each Rust type holds its JSON. Normalizing, decoding and encoding all read these rows.

use super::{Id, List, Text};
use crate::json::Types;

/// The schema that checks a value, and the layout that holds it.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub schema: Id,
    pub layout: Id,
    /// Whether normalizing leaves a value with no huge number as it is: there is no default or uuid.
    pub is_verbatim: bool,
    /// Whether the Rust type has a place for every member of a valid value.
    pub is_closed: bool,
    /// Whether one schema alone judges each part, so that normalizing can never make a valid value invalid.
    pub stays_valid: bool,
    /// Whether a value can hold an image, a sound or a file.
    pub has_media: bool,
    /// The size in bytes of the largest Rust type in it.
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

/// Where the members go that a struct has no field for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rest {
    /// Nowhere, so they are refused.
    Refused,
    /// The schema provides for them, and they have this layout.
    Declared(Id),
    /// They are kept as they are, if their names pass this schema. A union prefers a variant that does
    /// not need this.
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
    /// Optional, and filled in with this constant.
    Defaulted(Id),
    /// Optional, with a default that cannot be filled in.
    Unfilled,
}

/// A variant can hold a value that its `types` and its `guard` both admit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub types: Types,
    pub guard: Guard,
    pub layout: Id,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Guard {
    Always,
    /// The property has one of these strings.
    Tag(Text, List<Text>),
    /// The value passes all of these schemas.
    Valid(List<Id>),
}

/// The most fields that generated code decodes in one tuple.
pub const MAX_GROUP: usize = 8;
