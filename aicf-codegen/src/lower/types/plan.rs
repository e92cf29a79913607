//! The Rust types of a bundle, with every name and choice made.

use std::collections::BTreeMap;

use aicf_core::json::Types;

use super::{ModuleId, Modules};
use crate::schema::NodeId;
use crate::source::Spot;

pub struct Plan {
    pub modules: Modules,
    pub definitions: Vec<Definition>,
    pub aliases: Vec<Alias>,
    /// The type of each input, output, fact and attribute, by its schema.
    pub roots: BTreeMap<NodeId, Type>,
    /// In the order of the bundle's capabilities.
    pub capability_modules: Vec<ModuleId>,
    /// In the order of the bundle's shared policies.
    pub policy_modules: Vec<ModuleId>,
    pub caller_module: Option<ModuleId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Any,
    Null,
    Bool,
    Signed,
    Unsigned,
    Float,
    String,
    /// A string that is held in lower case.
    Uuid,
    Nullable(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    /// A position in [`Plan::definitions`].
    Named(usize),
    /// A type that the host supplies, such as `uuid::Uuid`, and the type that aicf would have used without
    /// it. Both hold the same JSON value.
    Host(HostType, Box<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostType {
    pub path: String,
    /// The `format` that the host mapped to this type, or `None` if the host mapped one particular schema.
    pub format: Option<String>,
}

/// A type alias for a scalar that a shared schema file defines, such as `pub type Cents = i64`.
pub struct Alias {
    pub module: ModuleId,
    pub name: String,
    pub doc: Option<String>,
    pub ty: Type,
}

pub struct Definition {
    pub module: ModuleId,
    pub name: String,
    /// The name that this type would have if no other type had taken it. Equal types with the same natural
    /// name are merged. A root such as `Input` has `None`, and is never merged.
    pub natural_name: Option<String>,
    pub doc: Option<String>,
    pub body: Body,
    /// An estimate of the type's `size_of`, in bytes.
    pub size: u32,
}

#[derive(PartialEq)]
pub enum Body {
    /// `fixed` holds the required constants, which need no field.
    Struct {
        fields: Vec<Field>,
        fixed: Vec<(String, String)>,
        rest: Rest,
    },
    Strings(Vec<StringVariant>),
    Union(Vec<Variant>),
}

/// Where a struct's undeclared members go. The string is the name of their field.
#[derive(PartialEq)]
pub enum Rest {
    /// The schema forbids undeclared members, as with `additionalProperties: false`.
    Closed,
    /// The schema does not forbid undeclared members, but the struct has no field for them and refuses them.
    Refused,
    /// The schema expects undeclared members, as with `additionalProperties: {type: string}`. They go into a
    /// map with values of this type.
    Declared(String, Type),
    /// The schema says nothing about undeclared members, but they are kept in `extra`: the listed names, or
    /// all if there is no list.
    Overflow(String, Option<Vec<String>>),
}

impl Rest {
    /// The name of the field, and the type of its map's values.
    pub fn field(&self) -> Option<(&str, &Type)> {
        match self {
            Self::Closed | Self::Refused => None,
            Self::Declared(name, ty) => Some((name, ty)),
            Self::Overflow(name, _) => Some((name, &Type::Any)),
        }
    }
}

#[derive(PartialEq)]
pub struct Field {
    pub wire_name: String,
    pub name: String,
    pub doc: Option<String>,
    pub bounds: Vec<String>,
    /// The type of the value when it is present, without the `Option` that an optional field adds.
    pub ty: Type,
    pub presence: Presence,
    pub has_unfilled_default: bool,
    /// Whether the field is boxed because it is large. The boxes that recursion needs are added later, by the
    /// `typify` crate.
    pub is_boxed: bool,
}

#[derive(PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// Optional, and null is the same as leaving it out.
    NullByDefault,
    /// Absent, null and a value are all told apart.
    ThreeState,
    Defaulted(Spot),
}

#[derive(PartialEq)]
pub struct StringVariant {
    pub value: String,
    pub name: String,
    pub doc: Option<String>,
}

#[derive(PartialEq)]
pub struct Variant {
    pub name: String,
    pub doc: Option<String>,
    pub types: Types,
    pub selector: Selector,
    pub ty: Type,
}

/// What tells a variant from the others of the same JSON type.
#[derive(PartialEq)]
pub enum Selector {
    Type,
    Tag(String, Vec<String>),
    /// The value passes these branches of the union.
    Branches(Vec<NodeId>),
}

impl Type {
    /// The types directly inside this one, such as the `T` of `Vec<T>`. A `Named` type has none.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Nullable(inner) | Self::List(inner) | Self::Map(inner) | Self::Host(_, inner) => {
                std::slice::from_ref(inner)
            }
            Self::Tuple(items) => items,
            _ => &[],
        }
    }

    pub(super) fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Nullable(inner) | Self::List(inner) | Self::Map(inner) | Self::Host(_, inner) => {
                std::slice::from_mut(inner)
            }
            Self::Tuple(items) => items,
            _ => &mut [],
        }
    }

    /// Replaces each `Named(position)` in this type with `Named(moved(position))`.
    pub(super) fn renumber(&mut self, moved: &dyn Fn(usize) -> usize) {
        match self {
            Self::Named(position) => *position = moved(*position),
            _ => self.parts_mut().iter_mut().for_each(|part| part.renumber(moved)),
        }
    }

    /// For a `Host` type, the type that aicf would have used without it. Any other type is returned as it is.
    pub fn generated(&self) -> &Self {
        if let Self::Host(_, held) = self { held } else { self }
    }

    pub fn without_null(&self) -> &Self {
        if let Self::Nullable(inner) = self { inner } else { self }
    }
}

/// A placeholder for a definition whose body is not made yet.
impl Default for Body {
    fn default() -> Self {
        Self::Strings(Vec::new())
    }
}

impl Body {
    pub fn fields(&self) -> &[Field] {
        if let Self::Struct { fields, .. } = self { fields } else { &[] }
    }

    /// The type of each field and of the other members, or of each variant.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let (rest, variants) = match self {
            Self::Struct { rest, .. } => (rest.field(), &[][..]),
            Self::Union(variants) => (None, &variants[..]),
            Self::Strings(_) => Default::default(),
        };
        let of_fields = self.fields().iter().map(|field| &field.ty);
        of_fields.chain(rest.map(|(_, ty)| ty)).chain(variants.iter().map(|variant| &variant.ty))
    }

    pub(super) fn types_mut(&mut self) -> impl Iterator<Item = &mut Type> {
        let (fields, rest, variants) = match self {
            Self::Struct { fields, rest: Rest::Declared(_, rest), .. } => {
                (&mut fields[..], Some(rest), &mut [][..])
            }
            Self::Struct { fields, .. } => (&mut fields[..], None, &mut [][..]),
            Self::Union(variants) => (&mut [][..], None, &mut variants[..]),
            Self::Strings(_) => Default::default(),
        };
        fields
            .iter_mut()
            .map(|field| &mut field.ty)
            .chain(rest)
            .chain(variants.iter_mut().map(|variant| &mut variant.ty))
    }

    /// Whether this is a struct with no required property, so that `{}` can be its `Default`.
    pub fn has_default(&self) -> bool {
        matches!(self, Self::Struct { fields, fixed, .. } if fixed.is_empty() && !fields.iter().any(|field| matches!(field.presence, Presence::Required)))
    }
}
