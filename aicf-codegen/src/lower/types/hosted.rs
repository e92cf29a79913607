//! Using a type that the host supplies, such as `uuid::Uuid`, in place of a generated type. The host maps
//! either a `format` or one particular schema to its type.

use aicf_core::json::Types;
use aicf_core::tables::Format;

use super::planner::Planner;
use super::{HostType, Type};
use crate::schema::{Combinator, Keyword, Merged, NodeId};

impl<'m> Planner<'m> {
    /// The host's type for `merged`, if it has one, and else `generated`.
    pub(super) fn hosted(&self, merged: &Merged<'m>, generated: Type) -> Type {
        let types = self.host_types;
        let held = match generated {
            Type::Nullable(inner) => return Type::Nullable(Box::new(self.hosted(merged, *inner))),
            Type::Host(..) | Type::Null => return generated,
            held => held,
        };
        let is_scalar =
            matches!(held, Type::String | Type::Uuid | Type::Signed | Type::Unsigned | Type::Float);
        let mut mapped = merged.members.iter().copied().filter(|id| types.by_schema.contains_key(id));
        let schema = mapped.find(|id| is_scalar || only_narrows(merged, *id));
        // On a union of several JSON types, a `format` applies to each variant, and not to the enum as a
        // whole.
        let is_one_kind = held == Type::Any || (merged.types - Types::NULL).split().count() == 1;
        let by_format = |(member, keyword): &(NodeId, &'m Keyword)| match keyword {
            Keyword::Format(format)
                if is_scalar || is_one_kind && can_have(merged, format) && only_narrows(merged, *member) =>
            {
                Some(HostType { path: types.by_format.get(format)?.clone(), format: Some(format.clone()) })
            }
            _ => None,
        };
        let by_schema = schema.map(|id| HostType { path: types.by_schema[&id].clone(), format: None });
        match by_schema.or_else(|| merged.keywords.iter().find_map(by_format)) {
            Some(host) => Type::Host(host, Box::new(held)),
            None => held,
        }
    }
}

/// Whether the other schemas in `merged` add only limits, such as `maxProperties`, to the schema `id`.
/// Anything more could add a property that the host's type for `id` has no field for.
fn only_narrows(merged: &Merged<'_>, id: NodeId) -> bool {
    let own = merged.model.merge(&[id]);
    let declared = merged.model.mentions(&[id]);
    let is_limit = |keyword: &Keyword| match keyword {
        Keyword::Ref(_) | Keyword::Combine(Combinator::AllOf, _) => true,
        _ => {
            keyword.children().is_empty()
                && keyword.mentions().iter().all(|(name, _)| declared.contains_key(name))
        }
    };
    merged.keywords.iter().all(|(member, keyword)| own.members.contains(member) || is_limit(keyword))
}

/// Whether `format` can describe `merged`. A well-known format such as `uuid` describes a string or a number,
/// so on an array it is ignored.
fn can_have(merged: &Merged<'_>, format: &str) -> bool {
    const OF_SCALARS: [&str; 8] =
        ["int32", "int64", "uint32", "uint64", "float", "double", "byte", "duration"];
    let is_of_scalars = format.parse::<Format>().is_ok() || OF_SCALARS.contains(&format);
    !is_of_scalars || merged.types.overlaps(Types::STRING) || merged.types.overlaps(Types::NUMBER)
}
