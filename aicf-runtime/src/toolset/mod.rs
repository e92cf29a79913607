//! The tools that one context may be offered on one provider.

mod exclusion;
#[allow(missing_docs, reason = "public only for generated code")]
mod offer;
mod report;
mod tools;

use std::marker::PhantomData;

pub use exclusion::{Exclusion, ExclusionReason};
pub use offer::{Descriptor, Excerpt, Offer, Strict, StrictBudget};
pub(crate) use tools::RawDescriptors;
pub use tools::{Tool, Tools};

use crate::catalog::{CapabilityInfo, Catalog};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::policy::{Context, Options};
use crate::provider::Provider;
use crate::wording::ticked;

/// The tools that one context may be offered on one provider, in id order. It also parses the calls
/// to them and renders their results.
///
/// `B` is the bundle's generated `Input` enum, or `()` for a toolset of a bare [`Catalog`], whose
/// calls cannot be dispatched. As JSON, a toolset has its tool list, `bindings`, `excluded` and
/// `diagnostics`; a request takes only [`Toolset::tools`].
#[derive(Debug)]
pub struct Toolset<'c, B = ()> {
    pub(crate) catalog: &'c Catalog,
    pub(crate) provider: Provider,
    pub(crate) context: Context,
    pub(crate) options: Options,
    tools: Vec<Tool<'c>>,
    bundle: PhantomData<fn() -> B>,
}

impl Catalog {
    /// The tools that `context` may be offered, for inspection. A host that dispatches calls asks its
    /// [`Registry`](crate::Registry) instead.
    pub fn untyped_toolset(&self, provider: Provider, context: &Context, options: Options) -> Toolset<'_> {
        Toolset::new(self, provider, context, options)
    }

    /// The tools that `provider` can carry, whoever asks and whatever their status.
    pub fn all_tools(&self, provider: Provider) -> Vec<Tool<'_>> {
        let mut tools: Vec<_> = (0..self.capabilities().len())
            .filter_map(|position| Tool::new(self, provider, position))
            .collect();
        self.spend_strict_budget(&mut tools, false);
        tools
    }

    fn select(&self, provider: Provider, context: &Context, options: Options) -> Vec<Tool<'_>> {
        let mut tools = Vec::with_capacity(self.capabilities().len());
        for (position, capability) in self.capabilities().iter().enumerate() {
            if self.exclusion_reason(capability, provider, context, options).is_none() {
                tools.extend(Tool::new(self, provider, position));
            }
        }
        self.spend_strict_budget(&mut tools, options.exact_schemas);
        tools
    }

    fn spend_strict_budget(&self, tools: &mut [Tool<'_>], exact_schemas: bool) {
        let mut budget = StrictBudget::new(self.anthropic_strict_tools);
        for tool in tools {
            tool.choose_form(|strict| {
                (!exact_schemas || strict.descriptor.omissions.is_empty()) && budget.spend(strict)
            });
        }
    }
}

impl<'c, B> Toolset<'c, B> {
    pub(crate) fn new(catalog: &'c Catalog, provider: Provider, context: &Context, options: Options) -> Self {
        let tools = catalog.select(provider, context, options);
        Self { catalog, provider, context: context.clone(), options, tools, bundle: PhantomData }
    }

    /// Keeps only the tools for which `keep` is true. A call to any other is then unknown.
    #[must_use]
    pub fn filter(mut self, mut keep: impl FnMut(&CapabilityInfo) -> bool) -> Self {
        self.tools.retain(|tool| keep(tool.capability()));
        self.catalog.spend_strict_budget(&mut self.tools, self.options.exact_schemas);
        self
    }

    /// The provider whose shapes this toolset reads and writes.
    pub fn provider(&self) -> Provider {
        self.provider
    }

    /// The context that the tools are offered to, and that their calls are decided with.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The tool list, which serializes straight into a request.
    pub fn tools(&self) -> Tools<'_, 'c> {
        Tools::new(self.provider, &self.tools)
    }

    /// The tool that is offered under `name`.
    pub fn tool(&self, name: &str) -> Option<Tool<'c>> {
        let names = &self.catalog.tool_names;
        let (_, position) = names[names.binary_search_by(|(known, _)| (**known).cmp(name)).ok()?];
        self.tool_at(position as usize).filter(|tool| tool.name() == name)
    }

    fn tool_at(&self, position: usize) -> Option<Tool<'c>> {
        self.tools.binary_search_by_key(&position, |tool| tool.position).ok().map(|found| self.tools[found])
    }

    /// The capabilities that are not offered, and why.
    pub fn excluded(&self) -> Vec<Exclusion<'c>> {
        let absent = self
            .catalog
            .capabilities()
            .iter()
            .enumerate()
            .filter(|(position, _)| self.tool_at(*position).is_none());
        absent
            .map(|(_, capability)| {
                self.catalog.exclusion(capability, self.provider, &self.context, self.options)
            })
            .collect()
    }

    /// What the descriptors state in words only, and whether there are too many of them.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<_> =
            self.tools.iter().flat_map(|tool| tool.descriptor.diagnostics(tool.capability())).collect();
        if let Some(limit) = self.provider.wire().max_tools.filter(|limit| self.tools.len() > *limit) {
            let message = format!(
                "{} tools are offered, but {} takes at most {limit}; narrow the toolset",
                self.tools.len(),
                ticked(self.provider.as_str())
            );
            diagnostics.push(Diagnostic::new(DiagnosticCode::TooManyTools, message));
        }
        diagnostics
    }
}

impl<B> Clone for Toolset<'_, B> {
    fn clone(&self) -> Self {
        Self { context: self.context.clone(), tools: self.tools.clone(), ..*self }
    }
}
