//! The tools that one context may be offered on one provider, their calls, and the answers to those.

mod caching;
mod calls;
#[cfg(feature = "search")]
mod deferred;
mod listing;
mod offered;
#[cfg(feature = "search")]
mod ranking;
mod reply;
mod report;
mod response;
mod stream;
mod turn;

use std::fmt;
use std::marker::PhantomData;

use serde::{Serialize, Serializer};
use serde_json::Value;

use serde_json::value::RawValue;

pub use self::caching::CacheDuration;
use self::calls::CallReader;
#[cfg(feature = "search")]
pub use self::deferred::{Deferred, Found};
use self::offered::Offered;
pub use self::stream::Stream;
pub use self::turn::{OtherCall, OtherResult, Turn};
use crate::context::{Context, Options};
use crate::diagnostic::Diagnostic;
use crate::dispatch::Call;
use crate::gate::Gate;
use crate::json::JsonSource;
use crate::outcome::Outcome;
use crate::provider::wire;
use crate::selection::{Audience, Exclusion, Tool, Tools};
use crate::tables::{CapabilityInfo, Provider};

/// The tools that one context may be offered on one provider, in id order. It also parses the calls
/// to them and renders their results.
///
/// `B` is the bundle's generated `Input` enum, or `()` for a toolset of a bare [`Catalog`](crate::Catalog),
/// whose calls cannot be dispatched. As JSON, a toolset has its tool list, `bindings`, `excluded` and
/// `diagnostics`; a request takes only [`Toolset::tools`].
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
    #[doc(hidden)]
    pub fn new(
        gate: Gate<'c>,
        provider: Provider,
        context: &Context,
        options: Options,
        is_served: fn(usize) -> bool,
    ) -> Self {
        let audience = Audience { provider, context: context.clone(), options };
        Self { offered: Offered::new(gate, audience, is_served), bundle: PhantomData }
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
        let provider = self.provider();
        let entry = |tool: Tool<'_>| listing::entry(provider, tool.name(), tool.descriptor());
        let mut entries = self.tools().into_iter().map(entry).collect();
        caching::mark(provider, &mut entries, duration);
        listing::list(provider, &entries)
    }

    /// The `tool_choice` that makes the model call the tool `name`; on Gemini, the `toolConfig`. It is `None`
    /// if that tool is not on offer, or if the provider has no such thing.
    pub fn force_tool(&self, name: &str) -> Option<Value> {
        (wire(self.provider()).force)(self.tool(name)?.name())
    }

    /// The `tool_choice` that lets the model call only the tools for which `keep` is true, while the list, and
    /// its cache, stay as they are. It is `None` if no tool is kept, or if the provider is not OpenAI or Gemini.
    ///
    /// It is a request to the provider. To refuse calls to the others, parse with a [`Self::filter`].
    pub fn allow_tools(&self, mut keep: impl FnMut(&CapabilityInfo) -> bool) -> Option<Value> {
        let tools = self.tools();
        let names: Vec<_> = tools.iter().filter(|tool| keep(tool.capability())).map(Tool::name).collect();
        if names.is_empty() { None } else { (wire(self.provider()).allow)(&names) }
    }

    /// The tool that is offered under `name`.
    pub fn tool(&self, name: &str) -> Option<Tool<'c>> {
        self.offered.tool(name)
    }

    /// Up to `limit` of the tools on offer, best first, by the words that `query` shares with their ids, names,
    /// descriptions, tags and parameters. An exact id or tool name comes first.
    #[cfg(feature = "search")]
    pub fn search(&self, query: &str, limit: usize) -> Vec<Tool<'c>> {
        ranking::best(&self.offered, query, limit, |_| true)
    }

    /// Shows a model only the tools for which `is_pinned` is true, and one that searches the rest.
    #[cfg(feature = "search")]
    pub fn defer(self, is_pinned: impl FnMut(&CapabilityInfo) -> bool) -> Deferred<'c, B> {
        Deferred::new(self.offered, is_pinned)
    }

    /// The capabilities that are not offered, and why.
    pub fn excluded(&self) -> Vec<Exclusion<'c>> {
        self.offered.excluded()
    }

    /// What the descriptors state in words only, and whether there are too many of them, or none.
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
        response::turn(&self.offered, response::read(response)?.root())
    }

    /// Begins to read a streamed response, on OpenAI's two APIs, Anthropic, Gemini or Bedrock.
    pub fn stream(&self) -> Stream<'_, 'c, B> {
        Stream::new(&self.offered)
    }

    /// Only the calls of a whole response, for a host whose SDK keeps the turn. They keep the provider's ids,
    /// and calls to the host's own tools are left out.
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

    /// One call in the provider's own form.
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

    /// [`Self::result`] as JSON text. For an MCP server, which sends that as it is, this is the faster.
    pub fn result_text(&self, outcome: &Outcome) -> String {
        reply::result_text(self.provider(), outcome)
    }

    /// The messages that give each outcome as its call's result, resumed and rejected ones too. It is for a
    /// host that held its answer back for a reviewer, and no longer has the [`Turn`].
    pub fn results<'o>(&self, outcomes: impl IntoIterator<Item = &'o Outcome>) -> Vec<Value> {
        let results = outcomes.into_iter().map(|outcome| self.result(outcome)).collect();
        reply::messages(self.provider(), results, &[])
    }

    /// The messages that answer each call, for a host that answers a pending call at once.
    ///
    /// A call is answered once. The outcome of a resumed or rejected call therefore becomes a new
    /// message after the results, except on MCP, which has no such message. [`Turn::reply`] and
    /// [`Self::results`] are for a host that waits.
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

impl<B> fmt::Debug for Toolset<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Toolset")
            .field("audience", &self.offered.audience)
            .field("tools", &&*self.tools())
            .finish()
    }
}

impl<B> Serialize for Toolset<'_, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.offered.serialize(serializer)
    }
}
