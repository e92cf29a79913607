//! The tools that one context may be offered on one provider.

use std::marker::PhantomData;

use aicf_core::json::JsonSource;
use aicf_core::tables::{CapabilityInfo, Provider};
use serde_json::Value;
use serde_json::value::RawValue;

use super::caching::{self, CacheDuration};
use super::call_reader::CallReader;
#[cfg(feature = "search")]
use super::deferred::Deferred;
use super::offered::Offered;
#[cfg(feature = "search")]
use super::ranking;
#[cfg(feature = "streams")]
use super::stream::Stream;
use super::turn::Turn;
use super::{reply, response};
use crate::context::{Context, Options};
use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;
use crate::dispatch::Call;
use crate::gate::Gate;
use crate::outcome::Outcome;
use crate::wire::ToolCache;
use crate::wire::provider::{Echo, shapes_of};
use crate::wire::selection::{Audience, Exclusion, Tool, Tools};

/// The tools that one context may be offered on one provider, in id order. It also parses the calls
/// to them and renders their results.
///
/// `B` is the bundle's generated `Input` enum, or `()` for a toolset of a bare [`Catalog`](crate::Catalog),
/// whose calls cannot be dispatched. A request takes [`Toolset::tools`].
///
/// ```
/// use aicf_runtime::Toolset;
/// use aicf_runtime::serde_json::{Value, json};
///
/// fn read_only_request<B>(toolset: Toolset<'_, B>) -> Value {
///     let toolset = toolset.filter(|capability| capability.is_read_only());
///     json!({ "tools": toolset.tools() })
/// }
/// ```
pub struct Toolset<'c, B = ()> {
    offered: Offered<'c>,
    bundle: PhantomData<fn() -> B>,
}

impl<'c, B> Toolset<'c, B> {
    pub(crate) fn new(
        gate: &'c Gate,
        cache: &'c ToolCache,
        provider: Provider,
        context: &Context,
        options: Options,
        is_served: fn(usize) -> bool,
    ) -> Self {
        let audience = Audience { provider, context: context.clone(), options };
        Self { offered: Offered::new(gate, cache, audience, is_served), bundle: PhantomData }
    }

    /// Keeps only the tools for which `keep` is true. A call to any other is then unknown.
    #[must_use]
    pub fn filter(mut self, mut keep: impl FnMut(&CapabilityInfo) -> bool) -> Self {
        self.offered.retain(&mut keep);
        self
    }

    /// Names tools that the host sends beside these. Calls to them are handed back by [`Turn::others`].
    #[must_use]
    pub fn beside(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.offered.beside.extend(names.into_iter().map(Into::into));
        self
    }

    /// The provider whose shapes this toolset reads and writes.
    pub fn provider(&self) -> Provider {
        self.offered.audience.provider
    }

    /// The context that the tools are offered to, and that their calls are decided with.
    pub fn context(&self) -> &Context {
        &self.offered.audience.context
    }

    /// The tool list, which serializes straight into a request.
    pub fn tools(&self) -> Tools<'_, 'c> {
        self.offered.tools()
    }

    /// The tool list with a mark for prompt caching at its end, on Anthropic and Bedrock. The other providers
    /// need none, and get the plain list.
    pub fn cached_tools(&self, duration: CacheDuration) -> Box<RawValue> {
        let mut entries =
            self.tools().iter().map(|tool| (tool.name(), tool.descriptor().to_owned())).collect();
        caching::mark(self.provider(), &mut entries, duration);
        caching::edited_list(self.provider(), &entries)
    }

    /// The `tool_choice` that makes the model call the tool `name`; on Gemini, the `toolConfig`. It is `None`
    /// if that tool is not on offer, or if the provider has no such thing.
    pub fn force_tool(&self, name: &str) -> Option<Value> {
        (shapes_of(self.provider()).force)(self.tool(name)?.name())
    }

    /// The `tool_choice` that lets the model call only the tools for which `keep` is true. The tool list does
    /// not change, so the provider's prompt cache stays valid. It is `None` if no tool is kept, or if the
    /// provider is not OpenAI or Gemini.
    ///
    /// Only the provider enforces this choice. To have aicf refuse calls to the other tools, parse the
    /// response with a toolset narrowed by [`Self::filter`].
    pub fn allow_tools(&self, mut keep: impl FnMut(&CapabilityInfo) -> bool) -> Option<Value> {
        let tools = self.tools();
        let names: Vec<_> = tools.iter().filter(|tool| keep(tool.capability())).map(Tool::name).collect();
        if names.is_empty() { None } else { (shapes_of(self.provider()).allow)(&names) }
    }

    /// The tool that is offered under `name`.
    pub fn tool(&self, name: &str) -> Option<Tool<'c>> {
        self.offered.tool(name)
    }

    /// Up to `limit` of the tools on offer, best first, by the words that `query` shares with their ids,
    /// names, descriptions, tags and parameters. An exact id or tool name comes first.
    #[cfg(feature = "search")]
    pub fn search(&self, query: &str, limit: usize) -> Vec<Tool<'c>> {
        ranking::best(&self.offered, query, limit, |_| true)
    }

    /// Shows a model only the tools for which `is_pinned` is true, plus a search tool that finds the rest.
    #[cfg(feature = "search")]
    pub fn defer(self, is_pinned: impl FnMut(&CapabilityInfo) -> bool) -> Deferred<'c, B> {
        Deferred::new(self.offered, is_pinned)
    }

    /// The capabilities that are not offered, and why.
    pub fn excluded(&self) -> Vec<Exclusion<'c>> {
        self.offered.excluded()
    }

    /// Warnings about the tool list: constraints that the provider's schema cannot express and that appear
    /// only in a description, more tools than the provider takes, or no tools at all.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.offered.diagnostics()
    }

    /// The model's turn in a whole response.
    ///
    /// # Errors
    ///
    /// `incomplete_response` if the response was truncated, filtered or failed, and `invalid_tool_call` if
    /// it is not JSON or has more than 1,024 calls. None of its calls may run then.
    pub fn parse_turn(&self, response: &(impl JsonSource + ?Sized)) -> Result<Turn<'c, B>, Diagnostic> {
        response::turn(&self.offered, response::read(response)?.root(), Echo::default())
    }

    /// Begins to read a streamed response, on OpenAI's two APIs, Anthropic, Gemini or Bedrock.
    #[cfg(feature = "streams")]
    pub fn stream(&self) -> Stream<'_, 'c, B> {
        Stream::new(&self.offered)
    }

    /// Only the calls of a whole response, for a host whose SDK adds the model's messages to the conversation
    /// itself. The calls keep the provider's ids, and calls to the host's own tools are left out.
    ///
    /// # Errors
    ///
    /// Those of [`Self::parse_turn`].
    pub fn parse_response(
        &self,
        response: &(impl JsonSource + ?Sized),
    ) -> Result<Vec<Call<'c, B>>, Diagnostic> {
        let jobs = response::jobs(&self.offered, response::read(response)?.root())?;
        Ok(jobs.into_iter().map(Call::new).collect())
    }

    /// Parses one call in the provider's own form, such as an Anthropic `tool_use` block.
    pub fn parse_call(&self, call: &(impl JsonSource + ?Sized)) -> Call<'c, B> {
        Call::new(CallReader::new(&self.offered).read_lone_call(call.read()))
    }

    /// A call that an SDK has already unpacked. [`Call::with_id`] adds its id.
    pub fn call(&self, name: &str, arguments: &(impl JsonSource + ?Sized)) -> Call<'c, B> {
        Call::new(CallReader::new(&self.offered).read_bare(name, arguments))
    }

    /// The provider's result for one call. For MCP that is the whole JSON-RPC response, with `error`
    /// for an unknown tool and `result` for everything else.
    pub fn result(&self, outcome: &Outcome) -> Value {
        reply::result(self.provider(), outcome)
    }

    /// [`Self::result`] as JSON text. For MCP this is faster than serializing the `Value`.
    pub fn result_text(&self, outcome: &Outcome) -> String {
        reply::result_text(self.provider(), outcome)
    }

    /// Like [`Outcome::model_text`], for an SDK that has its own types for media. `attach` is called with the
    /// media type and base64 data of each image, sound or file that the provider can show. It returns whether
    /// the host has attached that item.
    pub fn model_text_with(&self, outcome: &Outcome, attach: impl FnMut(&str, &str) -> bool) -> String {
        reply::text_with_attachments(self.provider(), outcome, attach)
    }

    /// The messages that give each outcome as its call's result, including outcomes of resumed and rejected
    /// calls. Use this if the host did not answer the model until a reviewer decided, and no longer has the
    /// [`Turn`].
    pub fn results<'o>(&self, outcomes: impl IntoIterator<Item = &'o Outcome>) -> Vec<Value> {
        let results = outcomes.into_iter().map(|outcome| self.result(outcome)).collect();
        reply::messages(self.provider(), results, &[])
    }

    /// The messages that answer each call, for a host that tells the model at once that a call awaits
    /// approval.
    ///
    /// A call can have only one result. When a pending call is later resumed or rejected, its outcome
    /// therefore becomes a new message after the results, except on MCP, which has no such message. A host
    /// that waits for the reviewer before answering uses [`Turn::reply`] or [`Self::results`].
    pub fn reply<'o>(&self, outcomes: impl IntoIterator<Item = &'o Outcome>) -> Vec<Value> {
        let (resumed, fresh): (Vec<_>, Vec<_>) =
            outcomes.into_iter().partition(|outcome| outcome.envelope().is_resumed);
        let results = fresh.into_iter().map(|outcome| self.result(outcome)).collect();
        reply::messages(self.provider(), results, &resumed)
    }
}

impl<B> Clone for Toolset<'_, B> {
    fn clone(&self) -> Self {
        Self { offered: self.offered.clone(), bundle: PhantomData }
    }
}

debug_fields!([B] Toolset<'_, B>, |toolset| { audience: toolset.offered.audience, tools: &*toolset.tools() });
