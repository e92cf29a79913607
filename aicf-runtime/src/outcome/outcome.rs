//! How a call ended, with all the detail that the host gets.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use aicf_core::json::{Document, Json};
use aicf_core::text::{backticked, printable};
use serde_json::Value;

use super::model_error::MAY_HAVE_RUN;
use super::output::Attach;
use super::payload::{Amendment, payload};
use super::{Addendum, Envelope, ErrorCode, ModelError, Output};
use crate::Capability;
use crate::approval::PendingCall;
use crate::arguments::{Arguments, Refusal, ValidArguments};
use crate::call_id::CallId;
use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;
use crate::handler_error::HandlerError;
use crate::policy::Decision;
use crate::schema_walk::Media;

/// How a call ended. Everything in it is for the host; a model gets only what
/// [`Toolset::reply`](crate::Toolset::reply) and [`Outcome::model_error`] make of it.
///
/// `Debug` and `Display` print no argument, output, fact or error text, so it can be logged whole.
///
/// ```
/// use aicf_runtime::{Outcome, PendingCall};
///
/// fn settle(outcome: &Outcome, queue: &mut Vec<PendingCall>) {
///     println!("{outcome}");
///     match outcome {
///         Outcome::Pending(pending) => queue.push(pending.clone()),
///         Outcome::Failed(failed) => eprintln!("cause: {}", failed.error()),
///         _ => {}
///     }
/// }
/// ```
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
    /// The handler ran, and returned an error or panicked.
    Failed(Failed),
    /// The action did happen, but its result cannot be used: the output breaks `output_schema` or is too large for
    /// a model, the handler's error is `after_effect()`, or the `after` records could not be written.
    InvalidOutput(InvalidOutput),
}

/// The data that all outcomes but `Pending` share.
pub(crate) struct EndedCall {
    pub envelope: Envelope,
    pub decision: Arc<Decision<'static>>,
    pub arguments: Option<ValidArguments>,
    /// The media in the arguments, if a reviewer has changed them.
    pub amended_media: Option<Vec<Media>>,
}

impl EndedCall {
    fn typed<'o, C: Capability>(&self, output: &'o Output) -> Option<&'o C::Output> {
        if self.decision.capability_id() == C::ID { output.value.downcast_ref() } else { None }
    }
}

debug_fields!(EndedCall, |call| { call_id: call.envelope.call_id, decision: call.decision });
debug_fields!(Completed, |ended| { call: ended.record });
debug_fields!(Denied, |ended| { call: ended.record });
debug_fields!(Refused, |ended| { call: ended.record });
debug_fields!(Failed, |ended| { call: ended.record });
debug_fields!(InvalidOutput, |ended| { call: ended.record });

/// See [`Outcome::Completed`].
pub struct Completed {
    pub(crate) record: Box<EndedCall>,
    pub(crate) output: Box<Output>,
}

impl Completed {
    /// The typed output, if the call was to `C`.
    pub fn output<C: Capability>(&self) -> Option<&C::Output> {
        self.record.typed::<C>(&self.output)
    }

    /// The output as JSON.
    pub fn output_json(&self) -> Value {
        self.output.document.root().to_value()
    }
}

/// See [`Outcome::Denied`]. The outcome's decision has the reasons.
pub struct Denied {
    pub(crate) record: Box<EndedCall>,
    pub(crate) error: Option<HandlerError>,
    pub(crate) addendum: Option<Addendum>,
}

impl Denied {
    /// The error of the host's fact source, store or claim, if that is why the call was denied.
    pub fn error(&self) -> Option<&HandlerError> {
        self.error.as_ref()
    }
}

/// See [`Outcome::Refused`].
pub struct Refused {
    pub(crate) record: Box<EndedCall>,
    pub(crate) refusal: Refusal,
}

impl Refused {
    /// What is wrong with the call.
    pub fn refusal(&self) -> &Refusal {
        &self.refusal
    }
}

/// See [`Outcome::Failed`].
pub struct Failed {
    pub(crate) record: Box<EndedCall>,
    pub(crate) error: HandlerError,
}

impl Failed {
    /// What the handler returned.
    pub fn error(&self) -> &HandlerError {
        &self.error
    }
}

/// See [`Outcome::InvalidOutput`].
pub struct InvalidOutput {
    pub(crate) record: Box<EndedCall>,
    pub(crate) output: Box<Output>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) pointers: Vec<String>,
}

impl InvalidOutput {
    /// What the handler returned, if the call was to `C`.
    pub fn output<C: Capability>(&self) -> Option<&C::Output> {
        self.record.typed::<C>(&self.output)
    }

    /// What the handler returned, as JSON.
    pub fn output_json(&self) -> Value {
        self.output.document.root().to_value()
    }

    /// Why the model does not get it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Outcome {
    fn record(&self) -> Result<&EndedCall, &PendingCall> {
        match self {
            Self::Pending(pending) => Err(pending),
            Self::Completed(Completed { record, .. })
            | Self::Denied(Denied { record, .. })
            | Self::Refused(Refused { record, .. })
            | Self::Failed(Failed { record, .. })
            | Self::InvalidOutput(InvalidOutput { record, .. }) => Ok(record),
        }
    }

    /// The decision on the call. For an unknown tool, its capability id is the name that was called. It
    /// serializes without the diagnostics, the facts' reasons and the idempotency key, which its accessors
    /// still give.
    pub fn decision(&self) -> Decision<'static> {
        match self.record() {
            Ok(record) => Decision::clone(&record.decision),
            Err(pending) => pending.decision().for_outcome(pending.capability_id().to_owned().into()),
        }
    }

    /// The provider's id of the call.
    pub fn call_id(&self) -> Option<&CallId> {
        self.record().map_or_else(PendingCall::call_id, |record| record.envelope.call_id.as_ref())
    }

    /// The arguments as they were written, unless they were refused. Those of a call that has been pending
    /// have their defaults filled in.
    pub fn arguments(&self) -> Option<Cow<'_, Arguments<'static>>> {
        match self.record() {
            Ok(record) => record.arguments.as_ref().map(|arguments| Cow::Borrowed(arguments.written())),
            Err(pending) => Arguments::from_text(pending.arguments(), usize::MAX).ok().map(Cow::Owned),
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

    pub(crate) fn into_output<C: Capability>(self) -> Result<C::Output, Self> {
        let Self::Completed(Completed { record, output }) = self else { return Err(self) };
        match output.value.downcast() {
            Ok(output) => Ok(*output),
            Err(_) => Err(Self::Failed(Failed {
                record,
                error: HandlerError::new("the output is of another capability"),
            })),
        }
    }

    /// What the model is told in place of an output, or `None` for a completed call.
    pub fn model_error(&self) -> Option<ModelError> {
        Some(match self {
            Self::Completed(_) => return None,
            Self::Refused(Refused { refusal, .. }) => {
                let code = if refusal.is_unknown_tool() {
                    ErrorCode::UnknownTool
                } else {
                    ErrorCode::InvalidArguments
                };
                ModelError { code, message: refusal.to_string() }
            }
            Self::Denied(denied) => ModelError::denied(&denied.record.decision, denied.addendum.as_ref()),
            Self::Pending(pending) => ModelError::pending(&pending.decision(), pending.reference()),
            Self::Failed(failed) => ModelError::failed(failed.error.model_message()),
            Self::InvalidOutput(_) => ModelError::invalid_output(),
        })
    }

    /// The JSON text that answers the call: its output, or `{"error": {"code", "message"}}`. It is for
    /// SDKs that wrap a result themselves. Media is left out, with a marker that says so.
    ///
    /// If a reviewer changed the arguments, the output is under `output`, beside `amended_arguments`.
    pub fn model_text(&self) -> String {
        self.payload(&mut |_, _| None).root().to_text()
    }

    pub(crate) fn payload(&self, attach: Attach<'_>) -> Cow<'_, Document<'static>> {
        let amendment = match self.record() {
            // Another copy of the call may have run, so the model must not be told that it has not.
            Ok(call) if MAY_HAVE_RUN.iter().any(|code| call.decision.has_reason(*code)) => None,
            Ok(EndedCall { arguments: Some(arguments), amended_media: Some(media), .. }) => {
                Some(Amendment { arguments: Some((arguments.value(), media)), did_run: self.did_run() })
            }
            Err(pending) if pending.is_amended() => Some(Amendment { arguments: None, did_run: false }),
            _ => None,
        };
        let output = match self {
            Self::Completed(Completed { output, .. })
            | Self::Denied(Denied { addendum: Some(Addendum::Earlier(output)), .. }) => Some(&**output),
            _ => None,
        };
        payload(output, self.model_error(), amendment, attach)
    }

    pub(crate) fn valid_output(&self) -> Option<Json<'_>> {
        let Self::Completed(completed) = self else { return None };
        Some(completed.output.for_model().root())
    }

    pub(crate) fn envelope(&self) -> Cow<'_, Envelope> {
        match self.record() {
            Ok(record) => Cow::Borrowed(&record.envelope),
            Err(pending) => Cow::Owned(Envelope::of_pending(pending)),
        }
    }

    /// The error of the host's own code, if the call ended with one.
    pub fn error(&self) -> Option<&HandlerError> {
        match self {
            Self::Denied(denied) => denied.error(),
            Self::Failed(failed) => Some(failed.error()),
            _ => None,
        }
    }
}

/// One line for the host's log.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = self.decision();
        let reasons =
            || decision.reasons().map(|reason| reason.message_without_facts()).collect::<Vec<_>>().join(" ");
        let line = match self {
            Self::Completed(_) => "completed".to_owned(),
            Self::Pending(_) => format!("needs approval: {}", reasons()),
            Self::Denied(_) => format!("was denied: {}", reasons()),
            Self::Refused(_) => format!("was refused: {}", reasons()),
            Self::Failed(_) => "failed".to_owned(),
            Self::InvalidOutput(InvalidOutput { pointers, .. })
                if pointers.iter().any(|place| !place.is_empty()) =>
            {
                format!("ran, but its output breaks its schema at {}", pointers.join(", "))
            }
            Self::InvalidOutput(_) => "ran, but its output cannot be used".to_owned(),
        };
        write!(f, "{} {}", backticked(decision.capability_id()), printable(&line))
    }
}
