//! The tools that one context may be offered on one provider, their calls, and the answers to those.

mod calls;
mod offered;
mod reply;
mod report;

use std::fmt;
use std::marker::PhantomData;

use serde::{Serialize, Serializer};
use serde_json::Value;

use self::calls::CallReader;
use self::offered::Offered;
use crate::context::{Context, Options};
use crate::diagnostic::Diagnostic;
use crate::dispatch::Call;
use crate::gate::Gate;
use crate::json::JsonSource;
use crate::outcome::Outcome;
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
    pub fn new(gate: Gate<'c>, provider: Provider, context: &Context, options: Options) -> Self {
        let audience = Audience { provider, context: context.clone(), options };
        Self { offered: Offered::new(gate, audience), bundle: PhantomData }
    }

    /// Keeps only the tools for which `keep` is true. A call to any other is then unknown.
    #[must_use]
    pub fn filter(mut self, mut keep: impl FnMut(&CapabilityInfo) -> bool) -> Self {
        self.offered.retain(&mut keep);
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

    /// The tool that is offered under `name`.
    pub fn tool(&self, name: &str) -> Option<Tool<'c>> {
        self.offered.tool(name)
    }

    /// The capabilities that are not offered, and why.
    pub fn excluded(&self) -> Vec<Exclusion<'c>> {
        self.offered.excluded()
    }

    /// What the descriptors state in words only, and whether there are too many of them.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.offered.diagnostics()
    }

    /// All the calls of a whole response, in order. One bad call does not spoil its neighbours.
    ///
    /// # Errors
    ///
    /// `incomplete_response` if the response was truncated, filtered or failed, and `invalid_tool_call` if
    /// it is not JSON or has more than 1,024 calls. None of its calls may run then.
    pub fn parse_response(
        &self,
        response: &(impl JsonSource + ?Sized),
    ) -> Result<Vec<Call<'c, B>>, Diagnostic> {
        let jobs = CallReader::new(&self.offered).read_response(response.read())?;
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

    /// The messages to append to the conversation after the model's own turn, answering each call in
    /// order.
    ///
    /// A call is answered once. The outcome of a resumed or rejected call therefore becomes a new
    /// message after the results, except on MCP, which has no such message.
    pub fn reply<'o>(&self, outcomes: impl IntoIterator<Item = &'o Outcome>) -> Vec<Value> {
        reply::messages(self.provider(), outcomes.into_iter().collect())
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
