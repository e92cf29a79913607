//! The Rust type of a string, a number or a boolean.

use aicf_core::json::{Number, Types};
use aicf_core::tables::Bound;

use super::Type;
use crate::schema::{Keyword, Merged};

/// The type of a scalar with no union or enum, which is most of them.
pub(super) fn plain_scalar(merged: &Merged<'_>) -> Option<Type> {
    if merged
        .each_keyword()
        .any(|keyword| matches!(keyword, Keyword::Combine(..)) || keyword.values().is_some())
    {
        return None;
    }
    match merged.types {
        Types::STRING if merged.is_uuid() => Some(Type::Uuid),
        Types::STRING => Some(Type::String),
        Types::BOOLEAN => Some(Type::Bool),
        Types::NUMBER => Some(Type::Float),
        Types::INTEGER => Some(integer_type(&[merged])),
        _ => None,
    }
}

/// `u64` where no alternative admits a negative value and one asks for more than `i64` holds.
pub(super) fn integer_type(alternatives: &[&Merged<'_>]) -> Type {
    let limits = |merged: &Merged<'_>, bounds: [Bound; 2]| -> Vec<Number> {
        let stated = merged.each_keyword().filter_map(|keyword| match keyword {
            Keyword::Bound(bound, limit) if bounds.contains(bound) => Some(*limit),
            _ => None,
        });
        let values = merged.values().unwrap_or_default().into_iter().filter_map(|value| value.as_number());
        stated.chain(if bounds[0] == Bound::AtLeast { values.min() } else { values.max() }).collect()
    };
    let is_natural = |merged: &&Merged<'_>| {
        limits(merged, [Bound::AtLeast, Bound::Above]).iter().any(|min| *min >= Number::Signed(0))
    };
    let is_large = |merged: &&Merged<'_>| {
        let is_unsigned_format = merged
            .each_keyword()
            .any(|keyword| matches!(keyword, Keyword::Format(format) if format == "uint64"));
        let limit = limits(merged, [Bound::AtMost, Bound::Below])
            .into_iter()
            .min()
            .or_else(|| limits(merged, [Bound::AtLeast, Bound::Above]).into_iter().max());
        is_unsigned_format || limit.is_some_and(|limit| limit > Number::Signed(i64::MAX))
    };
    if alternatives.iter().all(is_natural) && alternatives.iter().any(is_large) {
        Type::Unsigned
    } else {
        Type::Signed
    }
}
