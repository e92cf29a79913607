//! Offered tools, and their list as a request takes it.

use std::fmt;
use std::ops::Deref;

use aicf_core::tables::{
    CapabilityInfo, Descriptor, Offer, Provider, StrictBudget, Tables, Text, keys_tools_by_name,
};
use serde::ser::{Error, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::context::Context;
use crate::debug_fields::debug_fields;
use crate::wire::ToolCache;

/// One offered tool. It serializes as the provider's descriptor.
#[derive(Clone, Copy)]
pub struct Tool<'c> {
    cache: &'c ToolCache,
    provider: Provider,
    /// The capability's position in the catalog.
    pub(crate) position: usize,
    pub(crate) name: &'c Text,
    pub(crate) descriptor: &'c Descriptor,
    /// The descriptor's JSON without the output fields that the caller may not see, if there are any.
    narrowed: Option<&'c RawValue>,
}

impl<'c> Tool<'c> {
    #[inline]
    pub(crate) fn new(cache: &'c ToolCache, provider: Provider, position: usize) -> Option<Self> {
        let Offer::Tool { name, descriptor, .. } =
            &cache.tables.capabilities[position].compiled.offers[provider as usize]
        else {
            return None;
        };
        Some(Self { cache, provider, position, name, descriptor, narrowed: None })
    }

    /// The tool as `caller` gets it, or with `None` as one who has no permission does.
    #[inline]
    #[cfg_attr(not(feature = "outputs"), expect(unused, reason = "no bundle hides a field then"))]
    pub(crate) fn for_caller(mut self, caller: Option<&Context>) -> Self {
        #[cfg(feature = "outputs")]
        if !self.capability().compiled.hiding_permissions.is_empty() {
            self.narrowed =
                self.cache.narrowed[self.position].get(self.capability(), self.descriptor, caller);
        }
        self
    }

    /// The name that the model calls it by.
    pub fn name(&self) -> &'c str {
        self.name
    }

    /// The description that the model gets.
    pub fn description(&self) -> &'c str {
        &self.capability().description
    }

    /// The input schema in this provider's dialect, as JSON text.
    pub fn input_schema(&self) -> &'c str {
        self.descriptor.input_schema()
    }

    /// Whether the descriptor asks for strict mode. If you give an SDK only `input_schema` and not the whole
    /// descriptor, set the SDK's strict flag to this value.
    pub fn is_strict(&self) -> bool {
        self.descriptor.is_strict
    }

    /// The whole descriptor, as JSON text.
    pub fn descriptor(&self) -> &'c str {
        self.narrowed.map_or(&self.descriptor.json, RawValue::get)
    }

    /// The same tool as `provider` gets it, if it can be offered there. For Anthropic and the AI SDK, the
    /// result has the non-strict descriptor, and for MCP an output schema with no field that `x-permission` hides.
    pub fn on(&self, provider: Provider) -> Option<Self> {
        Self::new(self.cache, provider, self.position).map(|tool| tool.for_caller(None))
    }

    /// The capability behind the tool.
    pub fn capability(&self) -> &'c CapabilityInfo {
        &self.cache.tables.capabilities[self.position]
    }
}

debug_fields!(Tool<'_>, |tool| { name: tool.name });

impl Serialize for Tool<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let raw = self
            .narrowed
            .or_else(|| self.cache.raw_descriptor(self.provider, self.position, self.descriptor));
        raw.ok_or_else(|| S::Error::custom("a descriptor is not JSON"))?.serialize(serializer)
    }
}

/// Anthropic limits how much of a request may use strict mode. This gives each of `tools` its strict
/// descriptor, in order, as far as those limits allow.
pub(crate) fn spend_strict_budget(tables: &Tables, tools: &mut [Tool<'_>], exact_schemas: bool) {
    let mut budget = StrictBudget::new(tables.anthropic_strict_tools);
    for tool in tools {
        let offer = &tool.capability().compiled.offers[tool.provider as usize];
        tool.descriptor = budget.choose(offer, exact_schemas).unwrap_or(tool.descriptor);
    }
}

/// Every tool that has a descriptor for `provider`, with no check of permissions or status.
pub(crate) fn all_tools(cache: &ToolCache, provider: Provider) -> Vec<Tool<'_>> {
    let positions = 0..cache.tables.capabilities.len();
    let mut tools: Vec<_> = positions.filter_map(|position| Tool::new(cache, provider, position)).collect();
    spend_strict_budget(&cache.tables, &mut tools, false);
    tools
}

/// A toolset's tools: a slice of [`Tool`]s that serializes with `serde_json`, and displays, as the
/// JSON that the provider takes. That is an array, or for the AI SDK an object keyed by name.
#[derive(Clone, Copy, Debug)]
pub struct Tools<'t, 'c> {
    is_keyed: bool,
    tools: &'t [Tool<'c>],
}

impl<'t, 'c> Tools<'t, 'c> {
    pub(crate) fn new(provider: Provider, tools: &'t [Tool<'c>]) -> Self {
        Self { is_keyed: keys_tools_by_name(provider), tools }
    }
}

impl<'c> Deref for Tools<'_, 'c> {
    type Target = [Tool<'c>];

    fn deref(&self) -> &[Tool<'c>] {
        self.tools
    }
}

impl<'t, 'c> IntoIterator for Tools<'t, 'c> {
    type Item = Tool<'c>;
    type IntoIter = std::iter::Copied<std::slice::Iter<'t, Tool<'c>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.tools.iter().copied()
    }
}

impl Serialize for Tools<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_keyed {
            let mut map = serializer.serialize_map(Some(self.len()))?;
            self.iter().try_for_each(|tool| map.serialize_entry(tool.name, tool))?;
            return map.end();
        }
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|tool| list.serialize_element(tool))?;
        list.end()
    }
}

impl fmt::Display for Tools<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
