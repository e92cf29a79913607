//! The Rust types of a bundle, with every name and choice made.

use aicf_runtime::__private::Types;

use super::{ModuleId, Modules};
use crate::load::Spot;
use crate::schema::NodeId;

pub struct Plan {
    pub modules: Modules,
    pub definitions: Vec<Definition>,
    /// In the order of the bundle's capabilities.
    pub capabilities: Vec<CapabilityTypes>,
}

pub struct CapabilityTypes {
    pub module: ModuleId,
    pub input: Type,
    pub output: Type,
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
    Nullable(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    /// A position in [`Plan::definitions`].
    Named(usize),
}

pub struct Definition {
    pub module: ModuleId,
    pub name: String,
    /// The name that it would have if no other type had taken it.
    pub natural_name: String,
    pub doc: Option<String>,
    pub body: Body,
}

#[derive(PartialEq)]
pub enum Body {
    /// `fixed` holds the required constants, which need no field; `rest` is the field for undeclared members.
    Struct {
        fields: Vec<Field>,
        fixed: Vec<(String, String)>,
        rest: Option<(String, Type)>,
    },
    Strings(Vec<StringVariant>),
    Union(Vec<Variant>),
}

#[derive(PartialEq)]
pub struct Field {
    pub wire_name: String,
    pub name: String,
    pub doc: Option<String>,
    /// The type of a value that is there.
    pub ty: Type,
    pub presence: Presence,
    /// Whether it is boxed for its size. typify adds the boxes that recursion needs.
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
    pub fn without_null(&self) -> &Self {
        if let Self::Nullable(inner) = self { inner } else { self }
    }
}

impl Body {
    /// Whether `{}` is a value of it.
    pub fn has_default(&self) -> bool {
        matches!(self, Self::Struct { fields, fixed, .. } if fixed.is_empty() && !fields.iter().any(|field| matches!(field.presence, Presence::Required)))
    }
}
