//! All the tables of one bundle.

use std::sync::OnceLock;

use serde_json::value::RawValue;

use super::packing::Unpacker;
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
    /// Made on the first search. It is untyped, since `search` imports this module.
    #[cfg(feature = "search")]
    pub(crate) search_index: OnceLock<Box<dyn std::any::Any + Send + Sync>>,
    /// By provider, by capability, and by whether the descriptor is strict.
    raw_descriptors: [OnceLock<Box<[[RawSlot; 2]]>>; Provider::ALL.len()],
}

/// The rows of each table as generated code holds them.
pub struct PackedTables {
    pub capabilities: &'static [&'static str],
    pub entities: &'static [&'static str],
    pub tool_names: &'static [&'static str],
    pub schemas: &'static [&'static str],
    pub layouts: &'static [&'static str],
    pub patterns: &'static [&'static str],
    pub constants: &'static [&'static str],
    pub expressions: &'static [&'static str],
    pub masks: &'static [&'static str],
    pub anthropic_strict_tools: u32,
}

impl PackedTables {
    pub fn unpack(&self) -> Tables {
        let schemas = Schemas::new(
            Unpacker::table(self.schemas),
            Unpacker::table(self.layouts),
            Unpacker::table(self.patterns),
            Unpacker::table(self.constants),
        );
        Tables::new(
            Unpacker::table(self.capabilities),
            Unpacker::table(self.entities),
            Unpacker::table(self.tool_names),
            schemas,
            Unpacker::table(self.expressions),
            Unpacker::table(self.masks),
            self.anthropic_strict_tools,
        )
    }
}

type RawSlot = OnceLock<Option<Box<RawValue>>>;

impl Tables {
    pub fn new(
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

    /// A descriptor as a `RawValue`, which `serde_json` writes as it is. Making one parses it, so it is kept.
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
