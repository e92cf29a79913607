//! What the toolsets of one bundle work out once and then share.

use std::sync::{Arc, OnceLock};

use aicf_core::tables::{Descriptor, Provider, Tables};
use serde_json::value::RawValue;

#[cfg(feature = "search")]
use crate::wire::search::Index;

type RawDescriptor = OnceLock<Option<Box<RawValue>>>;

pub(crate) struct ToolCache {
    pub tables: Arc<Tables>,
    /// Descriptors parsed so far, indexed by provider, capability position and whether the descriptor is
    /// strict.
    raw_descriptors: [OnceLock<Box<[[RawDescriptor; 2]]>>; Provider::ALL.len()],
    #[cfg(feature = "outputs")]
    pub(super) narrowed: Box<[super::narrowed::Narrowed]>,
    #[cfg(feature = "search")]
    search_index: OnceLock<Index>,
}

impl ToolCache {
    pub fn new(tables: Arc<Tables>) -> Self {
        Self {
            #[cfg(feature = "outputs")]
            narrowed: tables.capabilities.iter().map(|_| Default::default()).collect(),
            tables,
            raw_descriptors: [const { OnceLock::new() }; _],
            #[cfg(feature = "search")]
            search_index: OnceLock::new(),
        }
    }

    /// A descriptor as a `RawValue`, which `serde_json` writes as it is. Making one parses the descriptor.
    pub fn raw_descriptor(
        &self,
        provider: Provider,
        position: usize,
        descriptor: &Descriptor,
    ) -> Option<&RawValue> {
        let slots = self.raw_descriptors[provider as usize]
            .get_or_init(|| self.tables.capabilities.iter().map(|_| Default::default()).collect());
        slots[position][usize::from(descriptor.is_strict)]
            .get_or_init(|| RawValue::from_string(descriptor.json.to_string()).ok())
            .as_deref()
    }

    #[cfg(feature = "search")]
    pub fn search_index(&self) -> &Index {
        self.search_index.get_or_init(|| Index::new(&self.tables))
    }
}
