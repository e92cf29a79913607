//! All the tables of one bundle.

use std::sync::OnceLock;

use serde_json::value::RawValue;

use super::{CapabilityInfo, Descriptor, EntityInfo, Expression, Id, List, Mask, Provider, Schemas, Text};
use crate::json::compare_bytes;

#[derive(Debug)]
pub struct Tables {
    /// Ordered by id.
    pub capabilities: List<CapabilityInfo>,
    pub entities: List<EntityInfo>,
    /// Each name that some provider knows a capability by, sorted, with that capability's position.
    pub tool_names: List<(Text, Id)>,
    pub schemas: Schemas,
    pub expressions: List<Expression>,
    pub masks: List<Mask>,
    pub anthropic_strict_tools: u32,
    /// Made on the first search. Its type is of a later module.
    #[cfg(feature = "search")]
    pub(crate) search_index: OnceLock<Box<dyn std::any::Any + Send + Sync>>,
    /// By provider, by capability, and by whether the descriptor is strict.
    raw_descriptors: [OnceLock<Box<[[RawSlot; 2]]>>; Provider::ALL.len()],
}

type RawSlot = OnceLock<Option<Box<RawValue>>>;

impl Tables {
    pub const fn new(
        capabilities: List<CapabilityInfo>,
        entities: List<EntityInfo>,
        tool_names: List<(Text, Id)>,
        schemas: Schemas,
        expressions: List<Expression>,
        masks: List<Mask>,
        anthropic_strict_tools: u32,
    ) -> Self {
        let raw_descriptors = [const { OnceLock::new() }; _];
        Self {
            capabilities,
            entities,
            tool_names,
            schemas,
            expressions,
            masks,
            anthropic_strict_tools,
            raw_descriptors,
            #[cfg(feature = "search")]
            search_index: OnceLock::new(),
        }
    }

    /// The position of the capability `id`.
    #[inline]
    pub fn position(&self, id: &str) -> Option<usize> {
        self.capabilities
            .binary_search_by(|capability| compare_bytes(capability.id.as_bytes(), id.as_bytes()))
            .ok()
    }

    /// The position of the capability that some provider knows as `name`, on offer or not.
    #[inline]
    pub fn position_of_tool(&self, name: &str) -> Option<usize> {
        let found = self.tool_names.binary_search_by(|(known, _)| (**known).cmp(name)).ok()?;
        Some(self.tool_names[found].1 as usize)
    }

    /// A descriptor as `serde_json` copies it without reading it, which it allows only after reading it once.
    pub(crate) fn raw_descriptor(
        &self,
        provider: Provider,
        position: usize,
        descriptor: &Descriptor,
    ) -> Option<&RawValue> {
        let slots = self.raw_descriptors[provider as usize]
            .get_or_init(|| self.capabilities.iter().map(|_| Default::default()).collect());
        slots[position][usize::from(descriptor.is_strict)]
            .get_or_init(|| RawValue::from_string(descriptor.json.to_string()).ok())
            .as_deref()
    }
}
