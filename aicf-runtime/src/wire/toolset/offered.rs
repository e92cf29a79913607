//! The state behind `Toolset` and `Deferred`: the tools on offer, without the bundle's type parameter.

use aicf_core::json::Json;
use aicf_core::tables::CapabilityInfo;

use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::gate::Gate;
use crate::wire::ToolCache;
use crate::wire::provider::{RawCall, shapes_of};
use crate::wire::selection::{Audience, Exclusion, Tool, Tools, omission_diagnostics, spend_strict_budget};

#[derive(Clone)]
pub(super) struct Offered<'c> {
    pub gate: &'c Gate,
    #[cfg(feature = "search")]
    pub cache: &'c ToolCache,
    pub audience: Audience,
    /// Sorted by their capability's position in the catalog, for binary search.
    tools: Vec<Tool<'c>>,
    /// The names of the host's own tools.
    pub beside: Vec<String>,
    #[cfg(feature = "search")]
    pub deferral: Option<Deferral>,
}

/// The extra state of a deferred toolset, which hides most tools until the model searches for them.
#[derive(Clone)]
#[cfg(feature = "search")]
pub(super) struct Deferral {
    /// The search tool's name.
    pub name: String,
    /// The positions of the tools that a model always sees, in order.
    pub pinned: Vec<usize>,
}

impl<'c> Offered<'c> {
    pub fn new(
        gate: &'c Gate,
        cache: &'c ToolCache,
        audience: Audience,
        is_served: fn(usize) -> bool,
    ) -> Self {
        let tables = &*gate.tables;
        let mut tools = Vec::with_capacity(tables.capabilities.len());
        for (position, capability) in tables.capabilities.iter().enumerate() {
            if is_served(position)
                && audience.exclusion_reason(capability, gate.is_switched_off(position)).is_none()
            {
                tools.extend(
                    Tool::new(cache, audience.provider, position)
                        .map(|tool| tool.for_caller(Some(&audience.context))),
                );
            }
        }
        spend_strict_budget(tables, &mut tools, audience.options.exact_schemas);
        Self {
            gate,
            #[cfg(feature = "search")]
            cache,
            audience,
            tools,
            beside: Vec::new(),
            #[cfg(feature = "search")]
            deferral: None,
        }
    }

    pub fn retain(&mut self, keep: &mut dyn FnMut(&CapabilityInfo) -> bool) {
        self.tools.retain(|tool| keep(tool.capability()));
        spend_strict_budget(&self.gate.tables, &mut self.tools, self.audience.options.exact_schemas);
    }

    pub fn tools(&self) -> Tools<'_, 'c> {
        Tools::new(self.audience.provider, &self.tools)
    }

    pub fn tool(&self, name: &str) -> Option<Tool<'c>> {
        self.tool_at(self.gate.tables.position_of_tool(name)?).filter(|tool| tool.name() == name)
    }

    /// Whether a tool on offer, one of the host's own or the search tool has this name.
    #[cfg(feature = "streams")]
    pub fn has_name(&self, name: &str) -> bool {
        #[cfg(feature = "search")]
        if self.deferral.as_ref().is_some_and(|deferral| deferral.name == name) {
            return true;
        }
        self.tool(name).is_some() || self.beside.iter().any(|other| other == name)
    }

    /// Whether `call` is to the search tool of a deferred toolset.
    #[cfg(feature = "search")]
    pub fn is_search(&self, call: &RawCall<'_>) -> bool {
        let name = call.name.map_or("", Json::text);
        let unqualified = (shapes_of(self.audience.provider).unqualified_name)(name);
        self.deferral.as_ref().is_some_and(|deferral| {
            call.is_search() || !call.is_foreign && [Some(name), unqualified].contains(&Some(&deferral.name))
        })
    }

    #[cfg(feature = "search")]
    pub fn is_pinned(&self, tool: &Tool<'_>) -> bool {
        self.deferral.as_ref().is_some_and(|deferral| deferral.pinned.binary_search(&tool.position).is_ok())
    }

    /// Whether `call` is for one of the host's own tools, and so skips aicf's policy. A name that belongs to
    /// a tool of the bundle never counts, even if that tool is not on offer and `beside` lists the name:
    /// otherwise a call could bypass the policy. A foreign call, such as one into another namespace, always
    /// counts, whatever its name.
    pub fn is_hosts_own(&self, call: &RawCall<'_>) -> bool {
        let name = call.name.map_or("", Json::text);
        call.is_foreign
            || self.beside.iter().any(|own| own == name) && self.gate.tables.position_of_tool(name).is_none()
    }

    fn tool_at(&self, position: usize) -> Option<Tool<'c>> {
        self.tools.binary_search_by_key(&position, |tool| tool.position).ok().map(|found| self.tools[found])
    }

    pub fn excluded(&self) -> Vec<Exclusion<'c>> {
        let capabilities = self.gate.tables.capabilities.iter().enumerate();
        let absent = capabilities.filter(|(position, _)| self.tool_at(*position).is_none());
        absent
            .map(|(position, capability)| {
                self.audience.exclusion(capability, self.gate.is_switched_off(position))
            })
            .collect()
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let omissions =
            self.tools.iter().flat_map(|tool| omission_diagnostics(tool.descriptor, tool.capability()));
        let mut diagnostics: Vec<_> = omissions.collect();
        let provider = self.audience.provider;
        let count = self.tools.len();
        if let Some(limit) = shapes_of(provider).max_tools.filter(|limit| count > *limit) {
            let message = format!(
                "{count} tools are offered, but `{provider}` takes at most {limit}; narrow the toolset"
            );
            diagnostics.push(Diagnostic::new(DiagnosticCode::TooManyTools, message));
        }
        if count == 0 {
            let message = "no tool is offered; leave `tools` out of the request, since several providers refuse an empty list";
            diagnostics.push(Diagnostic::new(DiagnosticCode::NoTools, message));
        }
        diagnostics
    }
}
