//! A capability as one of the two bundles has it.

use aicf_codegen::__private::resolve::Capability;
use aicf_codegen::__private::schema::Model;
use aicf_runtime::CapabilityInfo;

use crate::Bundle;

#[derive(Clone, Copy)]
pub struct Version<'b> {
    pub bundle: &'b Bundle,
    pub position: usize,
    pub resolved: &'b Capability,
    pub info: &'b CapabilityInfo,
}

impl<'b> Version<'b> {
    pub fn all(bundle: &'b Bundle) -> impl Iterator<Item = (&'b str, Self)> {
        let capabilities =
            bundle.resolved().capabilities.iter().zip(bundle.catalog().capabilities()).enumerate();
        capabilities
            .map(move |(position, (resolved, info))| (&*info.id, Self { bundle, position, resolved, info }))
    }

    pub fn schemas(self) -> &'b Model {
        &self.bundle.resolved().schemas
    }
}
