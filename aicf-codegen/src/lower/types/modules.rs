//! The tree of generated modules, which mirrors the capabilities' ids.

use std::collections::BTreeMap;
use std::path::Path;

use crate::names::{self, Namespace};

pub type ModuleId = usize;

/// Names that no schema's type may take: those that each capability's module declares itself, and those of
/// the prelude, which a glob import of the module must not shadow.
const RESERVED_TYPES: &[&str] =
    &["Capability", "Input", "Output", "Facts", "Option", "Result", "String", "Vec", "Box"];

pub struct Module {
    pub name: String,
    pub parent: Option<ModuleId>,
    /// Keyed by a segment of a capability's id, such as `refund` in `shop.refund.issue`, or by the path of a
    /// shared schema file.
    pub children: BTreeMap<String, ModuleId>,
    /// The module's doc comment. A capability's module gets an overview of the capability instead.
    pub doc: String,
    names: Namespace,
}

pub struct Modules(pub Vec<Module>);

impl Modules {
    pub const ROOT: ModuleId = 0;

    /// The tree for these ids, and the module of each.
    pub(super) fn for_ids<'i>(ids: impl Iterator<Item = &'i str>) -> (Self, Vec<ModuleId>) {
        let mut modules = Self(vec![Module {
            name: String::new(),
            parent: None,
            children: BTreeMap::new(),
            doc: String::new(),
            names: Namespace::default(),
        }]);
        let home_of = |id: &str| {
            let ends = id.match_indices('.').map(|(end, _)| end).chain([id.len()]);
            id.split('.').zip(ends).fold(Self::ROOT, |parent, (segment, end)| {
                modules.child(parent, segment, segment, format!("The capabilities under `{}`.", &id[..end]))
            })
        };
        let homes = ids.map(home_of).collect();
        (modules, homes)
    }

    fn child(&mut self, parent: ModuleId, key: &str, name: &str, doc: String) -> ModuleId {
        if let Some(known) = self.0[parent].children.get(key) {
            return *known;
        }
        let id = self.0.len();
        let name = self.0[parent].names.claim(names::snake(name));
        self.0[parent].children.insert(key.to_owned(), id);
        self.0.push(Module {
            name,
            parent: Some(parent),
            children: BTreeMap::new(),
            doc,
            names: Namespace::with(RESERVED_TYPES),
        });
        id
    }

    /// `schemas::money` for the file `money.yaml`.
    pub(super) fn of_shared_file(&mut self, relative: &str) -> ModuleId {
        // No segment of an id has a tilde, so this module is never also a capability's.
        let shared = self.child(
            Self::ROOT,
            "~",
            "schemas",
            "The types of the schema files that capabilities share.".to_owned(),
        );
        let stem = Path::new(relative).file_stem().unwrap_or_default().to_string_lossy();
        self.child(shared, relative, stem.trim_end_matches(".schema"), format!("The types of {relative}."))
    }

    /// `policies::own_customers` for the shared policy of that id.
    pub(super) fn of_policy(&mut self, id: &str) -> ModuleId {
        let policies = self.child(Self::ROOT, "~policies", "policies", "The shared policies.".to_owned());
        let module = self.child(policies, id, id, format!("The shared policy `{id}`."));
        self.0[module].names.claim("Policy".to_owned());
        module
    }

    pub(super) fn of_caller(&mut self) -> ModuleId {
        let module = self.child(Self::ROOT, "~caller", "caller", "The attributes of a caller.".to_owned());
        self.0[module].names.claim("Attributes".to_owned());
        module
    }

    pub(super) fn claim_type_name(&mut self, module: ModuleId, name: &str, parent: &str) -> String {
        let names = &mut self.0[module].names;
        names.claim(if names.has(name) && !name.starts_with(parent) {
            format!("{parent}{name}")
        } else {
            name.to_owned()
        })
    }

    /// The modules from just below the root down to `module`.
    pub fn path(&self, module: ModuleId) -> Vec<ModuleId> {
        let mut path: Vec<_> = std::iter::successors(Some(module), |id| self.0[*id].parent)
            .filter(|id| *id != Self::ROOT)
            .collect();
        path.reverse();
        path
    }
}
