//! Which values the host's own types hold, and the aliases of shared scalars.

use super::planner::{Place, Planner};
use super::scalars::plain_scalar;
use super::{Alias, HostType, Type};
use crate::names;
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

    /// They come last, so that they take no name that a struct or an enum has.
    pub(super) fn add_aliases(&mut self) {
        for (id, node) in self.model.nodes.iter().enumerate() {
            let Some(name) = node.name.as_deref().filter(|_| node.spot.file.format.is_none()) else {
                continue;
            };
            let merged = self.model.merge(&[id]);
            if plain_scalar(&merged).is_some() && !self.host_types.by_schema.contains_key(&id) {
                let module = self.plan.modules.of_shared_file(&node.spot.file.relative);
                let name = self.plan.modules.claim_type_name(module, &names::pascal(name), "");
                let ty = self.type_of(&merged, &Place::default());
                self.plan.aliases.push(Alias {
                    module,
                    name,
                    doc: merged.description().map(str::to_owned),
                    ty,
                });
            }
        }
    }
}
