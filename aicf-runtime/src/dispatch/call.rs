//! One call that a model made.

use std::any::Any;
use std::marker::PhantomData;

use aicf_core::tables::CapabilityInfo;

use super::{Route, pass_to};
use crate::arguments::{Arguments, Refusal, ValidArguments};
use crate::call_id::CallId;
use crate::debug_fields::debug_fields;
use crate::gate::Job;
use crate::outcome::Outcome;

/// One call that a model made. It has been validated, and nothing has been authorized yet.
///
/// A call that is refused is a `Call` too: dispatching it gives the outcome that answers it.
///
/// ```
/// use aicf_runtime::{Call, Outcome, Route};
///
/// async fn run<B: Route<App>, App: Sync>(call: Call<'static, B>, app: &App) -> Outcome {
///     println!("the model calls {}", call.tool_name());
///     call.dispatch(app).await
/// }
/// ```
#[must_use = "every call needs an answer"]
pub struct Call<'c, B = ()> {
    pub(crate) job: Box<Job<'c>>,
    bundle: PhantomData<fn() -> B>,
}

impl<'c, B> Call<'c, B> {
    pub(crate) fn new(job: Box<Job<'c>>) -> Self {
        Self { job, bundle: PhantomData }
    }

    #[doc(hidden)]
    pub fn into_job(self) -> Box<Job<'c>> {
        self.job
    }

    /// The provider's id of the call.
    pub fn id(&self) -> Option<&CallId> {
        self.job.envelope.call_id.as_ref()
    }

    /// The name of the tool that was called.
    pub fn tool_name(&self) -> &str {
        &self.job.envelope.tool_name
    }

    /// The capability that was called, if the toolset offers it.
    pub fn capability(&self) -> Option<&'c CapabilityInfo> {
        self.job.capability()
    }

    /// The arguments as validated, with no defaults filled in.
    ///
    /// # Errors
    ///
    /// Why the call is refused.
    pub fn arguments(&self) -> Result<&Arguments<'static>, &Refusal> {
        self.job.arguments.as_ref().map(ValidArguments::written)
    }

    /// Sets the id, for a call made from a bare name and arguments.
    pub fn with_id(mut self, id: impl Into<CallId>) -> Self {
        self.job.envelope.call_id = Some(id.into());
        self
    }

    /// [Attaches](crate::Context::attach) a value of the host's own to this call's context alone.
    pub fn attach<T: Any + Send + Sync>(mut self, value: T) -> Self {
        self.job.context = self.job.context.attach(value);
        self
    }

    /// Sets the idempotency key, in place of the one that `key_fields` would give.
    pub fn idempotency_key(mut self, key: impl Into<String>) -> Self {
        self.job.idempotency_key = Some(key.into());
        self
    }
}

impl<B> Call<'static, B> {
    /// Decides the call and, if it is allowed, runs its handler on `host`.
    ///
    /// The call is decided with the context and the tier that offered the tool. The future is `Send`
    /// and needs no particular async runtime.
    pub async fn dispatch<H: Sync>(self, host: &H) -> Outcome
    where
        B: Route<H>,
    {
        pass_to::<B, H>(self.job, None, host).await
    }
}

// `Debug` leaves out the arguments.
debug_fields!([B] Call<'_, B>, |call| {
    id: call.id(),
    tool_name: call.tool_name(),
    is_valid: call.arguments().is_ok(),
});
