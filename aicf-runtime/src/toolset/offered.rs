//! The tools on offer, whatever bundle type they belong to.

use super::turn::{OtherCall, Searched};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::gate::Gate;
use crate::json::Json;
use crate::provider::{RawCall, wire};
use crate::selection::{Audience, Exclusion, Tool, Tools, omission_diagnostics, spend_strict_budget};
use crate::tables::CapabilityInfo;

#[derive(Clone)]
pub(super) struct Offered<'c> {
    pub gate: Gate<'c>,
    pub audience: Audience,
    /// In the order of their positions.
    tools: Vec<Tool<'c>>,
    /// The names of the host's own tools.
    pub beside: Vec<String>,
    pub deferral: Option<Deferral>,
}

/// What a deferred toolset adds.
#[derive(Clone)]
#[cfg_attr(not(feature = "search"), expect(dead_code, reason = "only that feature defers"))]
pub(super) struct Deferral {
    /// The search tool's name.
    pub name: String,
    /// The positions of the tools that a model always sees, in order.
    pub pinned: Vec<usize>,
    pub answer: fn(&Offered<'_>, &OtherCall) -> Searched,
}

impl<'c> Offered<'c> {
    pub fn new(gate: Gate<'c>, audience: Audience, is_served: fn(usize) -> bool) -> Self {
        let tables = gate.tables;
        let mut tools = Vec::with_capacity(tables.capabilities.len());
        for (position, capability) in tables.capabilities.iter().enumerate() {
            if is_served(position) && audience.exclusion_reason(capability).is_none() {
                tools.extend(Tool::new(tables, audience.provider, position));
            }
        }
        spend_strict_budget(tables, &mut tools, audience.options.exact_schemas);
        Self { gate, audience, tools, beside: Vec::new(), deferral: None }
    }

    pub fn retain(&mut self, keep: &mut dyn FnMut(&CapabilityInfo) -> bool) {
        self.tools.retain(|tool| keep(tool.capability()));
        spend_strict_budget(self.gate.tables, &mut self.tools, self.audience.options.exact_schemas);
    }

    pub fn tools(&self) -> Tools<'_, 'c> {
        Tools::new(self.audience.provider, &self.tools)
    }

    pub fn tool(&self, name: &str) -> Option<Tool<'c>> {
        self.tool_at(self.gate.tables.position_of_tool(name)?).filter(|tool| tool.name() == name)
    }

    /// Whether a tool on offer, one of the host's own or the search tool has this name.
    pub fn has_name(&self, name: &str) -> bool {
        let mut others = self.beside.iter().chain(self.deferral.as_ref().map(|deferral| &deferral.name));
        self.tool(name).is_some() || others.any(|other| other == name)
    }

    /// The deferral whose search tool `call` is to, if it is.
    pub fn searched_by(&self, call: &RawCall<'_>) -> Option<&Deferral> {
        let name = call.name.map_or("", Json::text);
        let unqualified = (wire(self.audience.provider).unqualified_name)(name);
        self.deferral.as_ref().filter(|deferral| {
            call.is_search() || !call.is_foreign && [Some(name), unqualified].contains(&Some(&deferral.name))
        })
    }

    /// A name of the bundle stays aicf's, on offer or not, so that no call gets round the gate by it. In
    /// another namespace it is another name.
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
        absent.map(|(_, capability)| self.audience.exclusion(capability)).collect()
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let omissions =
            self.tools.iter().flat_map(|tool| omission_diagnostics(tool.descriptor, tool.capability()));
        let mut diagnostics: Vec<_> = omissions.collect();
        let provider = self.audience.provider;
        let count = self.tools.len();
        if let Some(limit) = wire(provider).max_tools.filter(|limit| count > *limit) {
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
