//! Everything that a bundle says, as data.

mod capability;
mod entity;
mod vocabulary;

pub use capability::{CapabilityInfo, Compiled, Shape, is_restricted};
pub use entity::{EntityInfo, Relationship};
pub use vocabulary::{
    AutonomyTier, CapabilityStatus, CapabilityType, LifecycleStep, LogLevel, RiskTier, SideEffect,
};

use crate::json::compare_bytes;
use crate::schema::{Id, List, Schemas, Text};
use crate::toolset::RawDescriptors;

/// The capabilities, entities, schemas and descriptors of one bundle.
///
/// Generated code holds one as static data, and its [`Registry`](crate::Registry) dereferences to
/// it. `aicf-codegen` builds the same thing in memory for tools that have no generated types.
#[derive(Debug)]
pub struct Catalog {
    capabilities: List<CapabilityInfo>,
    entities: List<EntityInfo>,
    /// Each name that some provider knows a capability by, sorted, with that capability's position.
    #[doc(hidden)]
    pub tool_names: List<(Text, Id)>,
    #[doc(hidden)]
    pub schemas: Schemas,
    #[doc(hidden)]
    pub anthropic_strict_tools: u32,
    pub(crate) raw_descriptors: RawDescriptors,
}

impl Catalog {
    #[doc(hidden)]
    pub const fn new(
        capabilities: List<CapabilityInfo>,
        entities: List<EntityInfo>,
        tool_names: List<(Text, Id)>,
        schemas: Schemas,
        anthropic_strict_tools: u32,
    ) -> Self {
        Self {
            capabilities,
            entities,
            tool_names,
            schemas,
            anthropic_strict_tools,
            raw_descriptors: RawDescriptors::new(),
        }
    }

    /// Every capability, ordered by id.
    pub fn capabilities(&self) -> &[CapabilityInfo] {
        &self.capabilities
    }

    /// The capability with this id.
    pub fn capability(&self, id: &str) -> Option<&CapabilityInfo> {
        self.position(id).map(|position| &self.capabilities[position])
    }

    /// Every entity, ordered by id.
    pub fn entities(&self) -> &[EntityInfo] {
        &self.entities
    }

    /// The entity with this id.
    pub fn entity(&self, id: &str) -> Option<&EntityInfo> {
        self.entities.iter().find(|entity| entity.id == id)
    }

    #[inline]
    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.capabilities
            .binary_search_by(|capability| compare_bytes(capability.id.as_bytes(), id.as_bytes()))
            .ok()
    }
}
