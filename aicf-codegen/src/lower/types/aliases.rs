//! Type aliases for the scalars that shared schema files define, such as `pub type Cents = i64`.

use super::Alias;
use super::planner::{Planner, Site};
use super::scalars::plain_scalar;
use crate::names;

impl Planner<'_> {
    /// Aliases come last, so that they take no name that a struct or an enum has.
    pub(super) fn add_aliases(&mut self) {
        for (id, node) in self.model.nodes.iter().enumerate() {
            let (Some(name), None) = (&node.name, node.spot.file.format) else { continue };
            let merged = self.model.merge(&[id]);
            if plain_scalar(&merged).is_some() && !self.host_types.by_schema.contains_key(&id) {
                let module = self.plan.modules.of_shared_file(&node.spot.file.relative);
                let name = self.plan.modules.claim_type_name(module, &names::pascal(name), "");
                let ty = self.type_of(&merged, &Site::default());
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
