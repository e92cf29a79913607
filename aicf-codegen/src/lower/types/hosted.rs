//! Which values the host's own types hold.

use super::planner::Planner;

use super::{HostType, Type};

use crate::schema::{Keyword, Merged};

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
        // What stands beside the reference to an object may declare members that the host's type lacks.
        let schema = if is_scalar {
            merged.members.iter().copied().find(|id| types.by_schema.contains_key(id))
        } else {
            merged.defining_member(|id| types.by_schema.contains_key(&id))
        };
        let by_format = |keyword: &'m Keyword| match keyword {
            Keyword::Format(format) if is_scalar => {
                Some(HostType { path: types.by_format.get(format)?.clone(), format: Some(format.clone()) })
            }
            _ => None,
        };
        let by_schema = schema.map(|id| HostType { path: types.by_schema[&id].clone(), format: None });
        match by_schema.or_else(|| merged.outermost(by_format)) {
            Some(host) => Type::Host(host, Box::new(held)),
            None => held,
        }
    }
}
