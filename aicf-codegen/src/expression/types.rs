//! The types of expressions, and the type that a value gets from its JSON Schema.

use std::fmt;
use std::sync::Arc;

use aicf_core::json::Types;
use aicf_core::tables::Meaning;

use crate::schema::{Applicator, Merged, Model, Places, Step};

/// Through `$ref`, a list's schema can be the schema of its own items. So that typing ends, lists nested
/// deeper than this are untyped.
const MAX_LIST_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Known only when the expression runs.
    Dynamic,
    /// The item type of the empty list `[]`. It is compatible with every type.
    Nothing,
    Bool,
    Int,
    Double,
    Text {
        allowed: Option<Arc<[String]>>,
        is_uuid: bool,
        /// What the string stands for, going by its `format`. A plain string has none.
        meaning: Option<Meaning>,
    },
    Timestamp,
    Duration,
    List(Box<Member>),
    /// An object or a map. `places` lists the alternatives for its schema, each as the schemas that apply
    /// together. `is_plain` says that no union or condition, such as `anyOf` or `if`, applies to the object
    /// or to a value that contains it, so its properties' defaults are sure to be filled in.
    Object {
        places: Places,
        is_plain: bool,
    },
    /// A history entry of a record that is written as a mapping, such as `{ cents: args.cents }`: the name
    /// and the type of each member.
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
    pub const TEXT: Self = Self::Text { allowed: None, is_uuid: false, meaning: None };

    pub(super) fn list_of(ty: Self) -> Self {
        Self::List(Box::new(Member { ty, is_optional: false }))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Double)
    }

    /// Whether nothing is known of the type, so that the checker accepts the value anywhere.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Dynamic | Self::Nothing)
    }

    /// Whether this is a string with `format: uuid`, which expressions see in lower case.
    pub fn is_uuid(&self) -> bool {
        matches!(self, Self::Text { is_uuid: true, .. })
    }

    /// A string that stands for `meaning`.
    pub fn text_of(meaning: Meaning) -> Self {
        Self::Text { allowed: None, is_uuid: false, meaning: Some(meaning) }
    }

    /// What a value of this type stands for. A timestamp stands for the same as a `date-time`.
    pub fn meaning(&self) -> Option<Meaning> {
        match self {
            Self::Text { meaning, .. } => *meaning,
            Self::Timestamp => Some(Meaning::DateTime),
            _ => None,
        }
    }

    /// This type, or for a list the type of its items, at any depth.
    pub fn innermost(&self) -> &Self {
        if let Self::List(item) = self { item.ty.innermost() } else { self }
    }

    /// This type with `new` in the place of its innermost type.
    pub(super) fn with_innermost(&self, new: Self) -> Self {
        match self {
            Self::List(item) => Self::List(Box::new(Member { ty: item.ty.with_innermost(new), ..**item })),
            _ => new,
        }
    }

    pub fn is_decimal(&self) -> bool {
        self.meaning() == Some(Meaning::Decimal)
    }

    /// Whether this is a string with no `format` that gives it a meaning.
    pub fn is_plain_text(&self) -> bool {
        matches!(self, Self::Text { meaning: None, .. })
    }

    pub fn may_be_text(&self) -> bool {
        self.is_open() || matches!(self, Self::Text { .. })
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self, Self::Object { .. } | Self::Entry(_))
    }

    /// The common type of `self` and `other`: a double for an integer and a double, for example. `None` if
    /// there is none, as for a string and an integer.
    pub fn join(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (Self::Nothing, only) | (only, Self::Nothing) => only.clone(),
            (Self::Dynamic, _) | (_, Self::Dynamic) => Self::Dynamic,
            _ if self.is_number() && other.is_number() => Self::Double,
            (Self::Timestamp, time) | (time, Self::Timestamp)
                if time.meaning() == Some(Meaning::DateTime) =>
            {
                Self::Timestamp
            }
            (Self::Text { allowed: left, meaning, .. }, Self::Text { allowed: right, .. }) => {
                let allowed =
                    left.as_ref().zip(right.as_ref()).map(|(left, right)| [&left[..], right].concat().into());
                Self::Text {
                    allowed,
                    is_uuid: self.is_uuid() && other.is_uuid(),
                    meaning: meaning.filter(|_| *meaning == other.meaning()),
                }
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
            Self::Text { meaning, .. } => f.write_str(match meaning {
                None => "a string",
                Some(Meaning::Decimal) => "a decimal",
                Some(Meaning::DateTime) => "a date-time",
                Some(Meaning::Date) => "a date",
                Some(Meaning::Uuid) => "a uuid",
                Some(Meaning::Email) => "an email address",
                Some(Meaning::Hostname) => "a hostname",
                Some(Meaning::Ip) => "an IP address",
                Some(Meaning::Uri) => "a URI",
                Some(Meaning::Path) => "a path",
            }),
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

/// The type of a value that passes all the schemas of any one alternative in `places`. The result is optional
/// if the value can be null.
pub fn type_of(model: &Model, places: &Places, is_plain: bool) -> Member {
    type_at_depth(model, places, is_plain, 0)
}

/// The type of the property that `step` leads to, and whether it can be absent. `is_plain` describes the
/// object that has the property, as in `Type::Object`.
pub fn type_of_property(model: &Model, step: &Step, is_plain: bool) -> Member {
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
            let meaning = forms.first().and_then(Merged::meaning);
            let meaning = meaning.filter(|_| forms.iter().all(|form| form.meaning() == meaning));
            Type::Text { allowed, is_uuid: forms.iter().all(Merged::is_uuid), meaning }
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
