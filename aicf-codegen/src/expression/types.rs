//! The types of expressions, and which one a schema has.

use std::fmt;
use std::sync::Arc;

use aicf_core::json::Types;

use crate::schema::{Applicator, Merged, Model, Places, Step};

/// A list of lists can hold itself, so past this depth its items are untyped.
const MAX_LIST_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Known only when the expression runs.
    Dynamic,
    /// The items of `[]`, which go with anything.
    Nothing,
    Bool,
    Int,
    Double,
    Text {
        allowed: Option<Arc<[String]>>,
        is_uuid: bool,
    },
    Timestamp,
    Duration,
    List(Box<Member>),
    /// An object or a map. It `is_plain` if no union or condition applies to it or to anything around it.
    Object {
        places: Places,
        is_plain: bool,
    },
    /// An entry of history that is a mapping.
    Entry(Arc<[(String, Type)]>),
}

/// What a property or an item holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub ty: Type,
    /// Whether it can be absent or null.
    pub is_optional: bool,
}

impl Type {
    pub const TEXT: Self = Self::Text { allowed: None, is_uuid: false };

    pub(super) fn list_of(ty: Self) -> Self {
        Self::List(Box::new(Member { ty, is_optional: false }))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Double)
    }

    /// Whether it could be anything.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Dynamic | Self::Nothing)
    }

    /// Whether it is a string that is held in lower case.
    pub fn is_uuid(&self) -> bool {
        matches!(self, Self::Text { is_uuid: true, .. })
    }

    /// Whether it is such a string, or a list of them.
    pub fn holds_uuids(&self) -> bool {
        self.is_uuid() || matches!(self, Self::List(item) if item.ty.holds_uuids())
    }

    pub(super) fn may_be_text(&self) -> bool {
        self.is_open() || matches!(self, Self::Text { .. })
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self, Self::Object { .. } | Self::Entry(_))
    }

    /// The one type that holds the values of both, unless they are of different kinds.
    pub fn join(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (Self::Nothing, only) | (only, Self::Nothing) => only.clone(),
            (Self::Dynamic, _) | (_, Self::Dynamic) => Self::Dynamic,
            _ if self.is_number() && other.is_number() => Self::Double,
            (Self::Text { allowed: left, is_uuid: one }, Self::Text { allowed: right, is_uuid: another }) => {
                let allowed =
                    left.as_ref().zip(right.as_ref()).map(|(left, right)| [&left[..], right].concat().into());
                Self::Text { allowed, is_uuid: *one && *another }
            }
            (Self::List(left), Self::List(right)) => Self::List(Box::new(Member {
                ty: left.ty.join(&right.ty)?,
                is_optional: left.is_optional || right.is_optional,
            })),
            (Self::Object { places: left, .. }, Self::Object { places: right, .. }) => {
                Self::Object { places: [&left[..], right].concat(), is_plain: false }
            }
            (Self::Entry(left), Self::Entry(right)) if left.len() == right.len() => {
                let joined = left.iter().map(|(name, ty)| {
                    let (_, other) = right.iter().find(|(other, _)| other == name)?;
                    Some((name.clone(), ty.join(other)?))
                });
                Self::Entry(joined.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dynamic | Self::Nothing => f.write_str("an untyped value"),
            Self::Bool => f.write_str("a boolean"),
            Self::Int => f.write_str("an integer"),
            Self::Double => f.write_str("a double"),
            Self::Text { .. } => f.write_str("a string"),
            Self::Timestamp => f.write_str("a timestamp"),
            Self::Duration => f.write_str("a duration"),
            Self::List(item) if item.ty.is_open() => f.write_str("a list"),
            Self::List(item) => write!(f, "a list, each item {}", item.ty),
            Self::Object { .. } => f.write_str("an object"),
            Self::Entry(members) => {
                let members: Vec<_> = members.iter().map(|(name, ty)| format!("`{name}` ({ty})")).collect();
                write!(f, "a mapping of {}", members.join(", "))
            }
        }
    }
}

/// What a value holds that passes the schemas of one of `places`. It is optional if it can be null.
pub fn type_of(model: &Model, places: &Places, is_plain: bool) -> Member {
    type_at_depth(model, places, is_plain, 0)
}

/// What the property at the end of `step` holds, in an object that `is_plain` or not.
pub fn type_of_property(model: &Model, step: &Step<'_>, is_plain: bool) -> Member {
    let member = type_of(model, &step.places, is_plain);
    // A default under a union or a condition may be left unfilled.
    let is_always_there = step.is_required || is_plain && step.is_filled_in;
    Member { is_optional: member.is_optional || !is_always_there, ..member }
}

fn type_at_depth(model: &Model, places: &Places, is_plain: bool, depth: usize) -> Member {
    let mut forms = model.forms(places);
    let is_optional = forms.iter().any(|form| form.types.overlaps(Types::NULL));
    forms.retain(|form| form.types != Types::NULL);
    let is_unconditional = |form: &Merged<'_>| {
        form.conditionals().is_empty()
            && form.applied(Applicator::Contains).is_empty()
            && form.pattern_schemas().is_empty()
    };
    let is_plain = is_plain && matches!(&forms[..], [only] if is_unconditional(only));
    let ty = match forms.iter().fold(Types::NONE, |types, form| types | form.types) {
        Types::BOOLEAN => Type::Bool,
        Types::INTEGER => Type::Int,
        Types::NUMBER | Types::FRACTION => Type::Double,
        Types::STRING => {
            let allowed = forms.iter().map(Merged::strings).collect::<Option<Vec<_>>>();
            let allowed = allowed.map(|lists| lists.into_iter().flatten().map(str::to_owned).collect());
            Type::Text { allowed, is_uuid: forms.iter().all(Merged::is_uuid) }
        }
        Types::OBJECT => {
            Type::Object { places: forms.into_iter().map(|form| form.members).collect(), is_plain }
        }
        Types::ARRAY if depth < MAX_LIST_DEPTH => {
            let items = forms.iter().flat_map(Merged::item_places).collect();
            Type::List(Box::new(type_at_depth(model, &Model::bounded(items), is_plain, depth + 1)))
        }
        _ => Type::Dynamic,
    };
    Member { ty, is_optional }
}
