//! Calls that the application makes itself, with typed input and output.

use std::fmt;
use std::time::SystemTime;

use super::{Serves, bind};
use crate::approval::{Approval, PendingCall};
use crate::capability::{Bundle, Capability};
use crate::context::{Context, Options};
use crate::debug_fields::debug_fields;
use crate::gate::{Claim, Gate, Job, PresentedApproval, Services, pass};
use crate::outcome::Outcome;
use crate::typed::{Codec, document_of};

/// A call to `C` by the application, made with [`Registry::call`](crate::Registry::call). It is
/// validated like a model's, and decided at the context's own tier.
///
/// ```
/// use aicf_runtime::{ApplicationCall, CallError, Capability, Serves};
///
/// async fn run_once<'a, C: Capability>(
///     call: ApplicationCall<'a, C>,
///     app: &'a impl Serves<C>,
/// ) -> Result<C::Output, CallError> {
///     call.idempotency_key("invoice-2041").run(app).await
/// }
/// ```
#[must_use = "nothing happens until it is run"]
pub struct ApplicationCall<'a, C: Capability> {
    gate: &'static Gate,
    input: C::Input,
    context: Context,
    options: Options,
    idempotency_key: Option<String>,
    presented: Option<PresentedApproval<'a>>,
}

impl<'a, C: Capability> ApplicationCall<'a, C> {
    pub(crate) fn new(gate: &'static Gate, input: C::Input, context: &Context) -> Self {
        Self {
            gate,
            input,
            context: context.clone(),
            options: Options::default(),
            idempotency_key: None,
            presented: None,
        }
    }

    /// Sets the idempotency key, in place of the one that `key_fields` would give.
    pub fn idempotency_key(self, key: impl Into<String>) -> Self {
        Self { idempotency_key: Some(key.into()), ..self }
    }

    /// Sets the options, such as whether a draft capability may be called and how large the input may be.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Presents the approval that this same call got while it was pending. `now` is checked against its
    /// deadline, and `claim` spends it just before the handler runs.
    pub fn approval(self, approval: Approval, now: SystemTime, claim: impl Claim + 'a) -> Self {
        let () = C::Bundle::NO_JOURNAL;
        Self { presented: Some(PresentedApproval::new(approval, now, claim)), ..self }
    }

    /// Decides the call and, if it is allowed, runs its handler on `host`. Only that one handler is needed.
    pub async fn dispatch<H: Serves<C>>(self, host: &'a H) -> Outcome {
        let mut job = Job::of_application(
            self.gate,
            C::POSITION,
            document_of(&C::InputCodec::wrap(&self.input)),
            self.context,
            self.options,
        );
        job.idempotency_key = self.idempotency_key;
        let mut services = Services::default();
        host.lend(&mut services);
        pass(job, self.presented, services, &|_, arguments, context| {
            Some(bind::<C, H>(host, arguments, context))
        })
        .await
    }

    /// Like [`Self::dispatch`], but gives the typed output.
    ///
    /// # Errors
    ///
    /// Any outcome but a completed one, a pending call included.
    pub async fn run<H: Serves<C>>(self, host: &'a H) -> Result<C::Output, CallError> {
        self.dispatch(host).await.into_output::<C>().map_err(|outcome| CallError(Box::new(outcome)))
    }
}

// `Debug` leaves out the input.
debug_fields!([C: Capability] ApplicationCall<'_, C>, |_| { capability: C::ID });

/// An application's call that did not complete. Its `source` is the cause of the host's own error, if any.
#[derive(Debug)]
pub struct CallError(Box<Outcome>);

impl CallError {
    /// How the call ended.
    pub fn outcome(&self) -> &Outcome {
        &self.0
    }

    /// How the call ended.
    pub fn into_outcome(self) -> Outcome {
        *self.0
    }

    /// The call to store, if it needs approval.
    pub fn pending(&self) -> Option<&PendingCall> {
        let Outcome::Pending(pending) = self.outcome() else { return None };
        Some(pending)
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for CallError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.error()?.cause()?)
    }
}
