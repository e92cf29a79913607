//! How a call ended, with all the detail that the host gets.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use super::{Capability, Envelope, HandlerError, trace};
use crate::approval::PendingCall;
use crate::call::{Arguments, CallId, Refusal};
use crate::catalog::CapabilityInfo;
use crate::diagnostic::Diagnostic;
use crate::json::Document;
use crate::policy::{Decision, Operation, ReasonCode};
use crate::typed::Encode;

/// How a call ended. Everything in it is for the host; a model gets only what
/// [`Toolset::reply`](crate::Toolset::reply) and [`Outcome::model_error`] make of it.
#[derive(Debug)]
#[must_use = "a call needs its answer, and a pending one must be stored"]
pub enum Outcome {
    /// The handler ran, and its output is valid.
    Completed(Completed),
    /// The call needs approval. The handler has not run.
    Pending(PendingCall),
    /// The policy, or a check of the approval, said no. The handler has not run.
    Denied(Denied),
    /// The tool is unknown or the arguments are not valid. The handler has not run.
    Refused(Refused),
    /// The handler ran and returned an error.
    Failed(Failed),
    /// The handler ran, so the action did happen, but its output breaks `output_schema`.
    InvalidOutput(InvalidOutput),
}

/// What every ended call has.
#[derive(Debug)]
pub(crate) struct Record {
    pub envelope: Envelope,
    pub decision: Decision<'static>,
    arguments: Option<Arguments<'static>>,
}

impl Record {
    pub fn new(
        envelope: Envelope,
        decision: Decision<'_>,
        arguments: Option<Arguments<'static>>,
    ) -> Box<Self> {
        Box::new(Self { envelope, decision: decision.into_owned(), arguments })
    }
}

pub trait AnyOutput: Any + Encode + Send + Sync {}

impl<T: Any + Encode + Send + Sync> AnyOutput for T {}

pub(super) struct Output {
    pub value: Box<dyn AnyOutput>,
    pub document: Document<'static>,
}

impl Output {
    fn typed<C: Capability>(&self, record: &Record) -> Option<&C::Output> {
        (&*self.value as &dyn Any).downcast_ref().filter(|_| record.decision.capability_id() == C::ID)
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.root().fmt(f)
    }
}

/// See [`Outcome::Completed`].
#[derive(Debug)]
pub struct Completed {
    pub(super) record: Box<Record>,
    pub(super) output: Box<Output>,
}

impl Completed {
    /// The typed output, if the call was to `C`.
    pub fn output<C: Capability>(&self) -> Option<&C::Output> {
        self.output.typed::<C>(&self.record)
    }

    /// The output as JSON.
    pub fn output_json(&self) -> Value {
        self.output.document.root().to_value()
    }
}

/// See [`Outcome::Denied`]. The outcome's decision has the reasons.
#[derive(Debug)]
pub struct Denied {
    pub(crate) record: Box<Record>,
    pub(crate) error: Option<HandlerError>,
}

impl Denied {
    /// The error of the host's fact source or claim, if that is why the call was denied.
    pub fn error(&self) -> Option<&HandlerError> {
        self.error.as_ref()
    }
}

/// See [`Outcome::Refused`].
#[derive(Debug)]
pub struct Refused {
    pub(super) record: Box<Record>,
    pub(super) refusal: Refusal,
}

impl Refused {
    /// What is wrong with the call.
    pub fn refusal(&self) -> &Refusal {
        &self.refusal
    }
}

/// See [`Outcome::Failed`].
#[derive(Debug)]
pub struct Failed {
    pub(super) record: Box<Record>,
    pub(super) error: HandlerError,
}

impl Failed {
    /// What the handler returned.
    pub fn error(&self) -> &HandlerError {
        &self.error
    }
}

/// See [`Outcome::InvalidOutput`].
#[derive(Debug)]
pub struct InvalidOutput {
    pub(super) record: Box<Record>,
    pub(super) output: Box<Output>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl InvalidOutput {
    /// What the handler returned, if the call was to `C`.
    pub fn output<C: Capability>(&self) -> Option<&C::Output> {
        self.output.typed::<C>(&self.record)
    }

    /// How the output breaks its schema.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Outcome {
    /// A refusal that no span is open for yet, which gets one of its own.
    pub(crate) fn refused_before_gate(
        envelope: Envelope,
        capability: Option<&CapabilityInfo>,
        refusal: Refusal,
    ) -> Self {
        trace::finished(capability, Self::refused(envelope, capability, refusal))
    }

    pub(super) fn refused(envelope: Envelope, capability: Option<&CapabilityInfo>, refusal: Refusal) -> Self {
        let decision = match capability {
            Some(capability) => {
                let mut decision = Decision::new(&capability.id, capability.operation(), false, None);
                decision.deny_arguments(refusal.diagnostics().to_vec());
                decision.into_owned()
            }
            None => Decision::new(&envelope.tool_name, Operation::Invoke, false, None)
                .denied(ReasonCode::CapabilityNotFound)
                .into_owned(),
        };
        Self::Refused(Refused { record: Record::new(envelope, decision, None), refusal })
    }

    pub(super) fn record(&self) -> Result<&Record, &PendingCall> {
        match self {
            Self::Pending(pending) => Err(pending),
            Self::Completed(Completed { record, .. })
            | Self::Denied(Denied { record, .. })
            | Self::Refused(Refused { record, .. })
            | Self::Failed(Failed { record, .. })
            | Self::InvalidOutput(InvalidOutput { record, .. }) => Ok(record),
        }
    }

    /// The decision on the call, which also gives its [audit preview](Decision::audit). For an unknown
    /// tool, its capability id is the name that was called.
    pub fn decision(&self) -> Decision<'static> {
        self.record().map_or_else(|pending| pending.decision().into_owned(), |record| record.decision.clone())
    }

    /// The provider's id of the call.
    pub fn call_id(&self) -> Option<&CallId> {
        self.record().map_or_else(PendingCall::call_id, |record| record.envelope.call_id.as_ref())
    }

    /// The arguments, unless they were refused.
    pub fn arguments(&self) -> Option<Cow<'_, Arguments<'static>>> {
        match self.record() {
            Ok(record) => record.arguments.as_ref().map(Cow::Borrowed),
            Err(pending) => pending.parsed_arguments().ok().map(Cow::Owned),
        }
    }

    /// Whether the handler ran, whatever came of it.
    pub fn did_run(&self) -> bool {
        matches!(self, Self::Completed(_) | Self::Failed(_) | Self::InvalidOutput(_))
    }

    /// The typed output of a completed call to `C`.
    pub fn output<C: Capability>(&self) -> Option<&C::Output> {
        let Self::Completed(completed) = self else { return None };
        completed.output::<C>()
    }

    pub(super) fn into_output<C: Capability>(self) -> Result<C::Output, Self> {
        let Self::Completed(Completed { record, output }) = self else { return Err(self) };
        match (output.value as Box<dyn Any>).downcast() {
            Ok(output) => Ok(*output),
            Err(_) => Err(Self::Failed(Failed {
                record,
                error: HandlerError::new("the output is of another capability"),
            })),
        }
    }
}

/// One line for the host's log. It can hold what a model must not see.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = self.decision();
        let reasons = || decision.reasons().map(|reason| reason.message()).collect::<Vec<_>>().join(" ");
        let line = match self {
            Self::Completed(_) => "completed".to_owned(),
            Self::Pending(_) => format!("needs approval: {}", reasons()),
            Self::Denied(Denied { error: Some(error), .. }) => format!("was denied: {} ({error})", reasons()),
            Self::Denied(_) => format!("was denied: {}", reasons()),
            Self::Refused(refused) => {
                format!("was refused: {}", refused.refusal.to_string().replace('\n', "; "))
            }
            Self::Failed(failed) => format!("failed: {}", failed.error),
            Self::InvalidOutput(invalid) => {
                let faults: Vec<_> =
                    invalid.diagnostics.iter().map(|diagnostic| diagnostic.message.as_str()).collect();
                format!("ran, but its output is not valid: {}", faults.join("; "))
            }
        };
        write!(f, "{} {}", crate::wording::ticked(decision.capability_id()), crate::wording::printable(&line))
    }
}
