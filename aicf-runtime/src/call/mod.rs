//! A model's calls: taken out of their envelopes, matched to tools, and validated.

mod arguments;
mod id;
mod parse;
mod refusal;

use std::marker::PhantomData;

pub use arguments::Arguments;
pub(crate) use arguments::{check_size, read_text};
pub use id::CallId;
pub use refusal::Refusal;

use crate::catalog::CapabilityInfo;
use crate::policy::{Context, Options};
use crate::toolset::Tool;

/// One call that a model made. It has been validated, and nothing has been authorized yet.
///
/// A call that is refused is a `Call` too: dispatching it gives the outcome that answers it.
#[derive(Debug)]
#[must_use = "every call needs an answer"]
pub struct Call<'c, B = ()> {
    pub(crate) id: Option<CallId>,
    pub(crate) tool_name: String,
    pub(crate) tool: Option<Tool<'c>>,
    pub(crate) arguments: Result<Arguments<'static>, Refusal>,
    pub(crate) context: Context,
    pub(crate) options: Options,
    pub(crate) idempotency_key: Option<String>,
    bundle: PhantomData<fn() -> B>,
}

impl<'c, B> Call<'c, B> {
    /// The provider's id of the call.
    pub fn id(&self) -> Option<&CallId> {
        self.id.as_ref()
    }

    /// The name of the tool that was called.
    pub fn tool_name(&self) -> &str {
        &self.tool_name
    }

    /// The capability that was called, if the toolset offers it.
    pub fn capability(&self) -> Option<&'c CapabilityInfo> {
        self.tool.map(|tool| tool.capability())
    }

    /// The arguments as validated, with no defaults filled in.
    ///
    /// # Errors
    ///
    /// Why the call is refused.
    pub fn arguments(&self) -> Result<&Arguments<'static>, &Refusal> {
        self.arguments.as_ref()
    }

    /// Sets the id, for a call made from a bare name and arguments.
    pub fn with_id(self, id: impl Into<CallId>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Sets the idempotency key, in place of the one that `key_fields` would give.
    pub fn idempotency_key(self, key: impl Into<String>) -> Self {
        Self { idempotency_key: Some(key.into()), ..self }
    }
}
