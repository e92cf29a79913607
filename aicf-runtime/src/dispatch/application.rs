//! Calls that the application makes itself, with typed input and output.

use std::fmt;
use std::time::SystemTime;

use super::{Bundle, Caller, Capability, Envelope, Gather, Handler, Job, Outcome, run};
use crate::approval::{Approval, Claim, Grant, PendingCall};
use crate::call::{Arguments, check_size};
use crate::json::Document;
use crate::policy::{Context, Options};

/// A call to `C` by the application, made with [`Registry::call`](crate::Registry::call). It is
/// validated like a model's, and decided at the context's own tier.
#[must_use = "nothing happens until it is run"]
pub struct ApplicationCall<'a, C: Capability> {
    input: C::Input,
    context: Context,
    options: Options,
    idempotency_key: Option<String>,
    grant: Option<Grant<'a>>,
}

impl<'a, C: Capability> ApplicationCall<'a, C> {
    pub(crate) fn new(input: C::Input, context: &Context) -> Self {
        Self {
            input,
            context: context.clone(),
            options: Options::default(),
            idempotency_key: None,
            grant: None,
        }
    }

    /// Sets the idempotency key, in place of the one that `key_fields` would give.
    pub fn idempotency_key(self, key: impl Into<String>) -> Self {
        Self { idempotency_key: Some(key.into()), ..self }
    }

    /// Sets which statuses are admitted, and the size limit.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Presents the approval that this same call got while it was pending. `now` is checked against its
    /// deadline, and `claim` spends it just before the handler runs.
    pub fn approval(self, approval: Approval, now: SystemTime, claim: impl Claim + 'a) -> Self {
        Self { grant: Some(Grant::new(approval, now, claim)), ..self }
    }

    /// Decides the call and, if it is allowed, runs its handler on `host`. Only that one handler is needed.
    pub async fn dispatch<H>(self, host: &'a H) -> Outcome
    where
        H: Handler<C>,
        C::Facts: Gather<C, H>,
    {
        let (catalog, capability) = (C::Bundle::catalog(), C::info());
        let envelope = Envelope { call_id: None, tool_name: C::ID.to_owned(), is_resumed: false };
        let document = Document::of(&self.input);
        let checked = check_size(document.root().size(), self.options.max_argument_bytes)
            .and_then(|()| catalog.check_arguments(capability, &document))
            .and_then(|()| Arguments::from_document(document));
        let arguments = match checked {
            Ok(arguments) => arguments,
            Err(refusal) => return Outcome::refused_before_gate(envelope, Some(capability), refusal),
        };
        let Self { context, options, idempotency_key, grant, .. } = self;
        let job = Job {
            catalog,
            capability,
            arguments,
            context,
            options,
            caller: Caller::Application,
            envelope,
            idempotency_key,
            grant,
        };
        job.dispatch(host, Some(run::<C, H>)).await
    }

    /// Like [`Self::dispatch`], but gives the typed output.
    ///
    /// # Errors
    ///
    /// Any outcome but a completed one, a pending call included.
    pub async fn run<H>(self, host: &'a H) -> Result<C::Output, CallError>
    where
        H: Handler<C>,
        C::Facts: Gather<C, H>,
    {
        self.dispatch(host).await.into_output::<C>().map_err(|outcome| CallError(Box::new(outcome)))
    }
}

/// An application's call that did not complete.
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

impl std::error::Error for CallError {}
