//! How each Rust type holds its JSON. Decoding, encoding, conditions and the canonical form all read
//! this one table, so a rule sees exactly the value that the handler will.

use crate::json::{Json, Types, same_bytes};
use crate::schema::{Id, List, Schemas, Text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// Held as it is: a string, a boolean, or any JSON value.
    Verbatim,
    Signed,
    Unsigned,
    Float,
    List(Id),
    Tuple(List<Id>),
    /// A struct or a map. `fixed` holds the constant properties, which need no Rust field. Without
    /// `rest`, other members are dropped.
    Object {
        fields: List<Field>,
        fixed: List<(Text, Text)>,
        rest: Option<Id>,
    },
    Union(List<Variant>),
}

impl Layout {
    /// The first row of every table.
    pub const VERBATIM: Id = 0;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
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
}

/// The first variant whose `types` and `guard` both admit a value holds it.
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

impl Schemas {
    #[inline]
    pub(super) fn layout(&self, id: Id) -> &Layout {
        &self.layouts[id as usize]
    }

    /// The fields and the constant properties of a struct.
    #[inline]
    pub(super) fn struct_layout(&self, id: Id) -> (&[Field], &[(Text, Text)]) {
        match self.layout(id) {
            Layout::Object { fields, fixed, .. } => (fields, fixed),
            _ => (&[], &[]),
        }
    }

    /// The position of the variant of the union `id` that holds `value`.
    pub fn variant(&self, id: Id, value: Json<'_>) -> Option<usize> {
        let Layout::Union(variants) = self.layout(id) else { return None };
        // The tagged variants of one union share their tag, so it is looked up once.
        let mut tag_value = None;
        variants.iter().position(|variant| {
            variant.types.overlaps(value.types())
                && match &variant.guard {
                    Guard::Always => true,
                    Guard::Tag(tag, names) => {
                        let found = *tag_value.get_or_insert_with(|| value.get(tag).and_then(Json::as_bytes));
                        found.is_some_and(|found| names.iter().any(|name| same_bytes(name.as_bytes(), found)))
                    }
                    Guard::Valid(schemas) => schemas.iter().all(|schema| self.is_valid(*schema, value)),
                }
        })
    }
}
