//! Turns the end of a call into an `Outcome` for the host and an `Event` for the observer.

use std::sync::Arc;

use super::Job;
use super::audit::event_of;
use crate::outcome::{
    Completed, Denied, EndedCall, Event, EventOutcome, Failed, InvalidOutput, Outcome, Output, Refused,
};
use crate::schema_walk::{Media, find_media};
use crate::{Decision, Diagnostic, HandlerError, PendingCall, ReasonCode, Refusal};

/// An [`Outcome`] without the call's id and arguments. The `Job` owns those and is still borrowed when the
/// call ends, so `conclude` moves them over afterwards.
pub enum Ending {
    Refused(Refusal),
    Denied { decision: Arc<Decision<'static>>, error: Option<HandlerError>, note: Option<String> },
    Pending(PendingCall),
    Failed(Arc<Decision<'static>>, HandlerError),
    Completed(Arc<Decision<'static>>, Box<Output>),
    InvalidOutput(Arc<Decision<'static>>, Box<Output>, Vec<Diagnostic>),
}

impl Ending {
    /// A denial for the reasons of `decision`.
    #[cold]
    pub fn denied(job: &Job<'_>, decision: Decision<'_>) -> Self {
        Self::Denied { decision: job.own(decision), error: None, note: None }
    }

    /// A denial that no rule caused. `error` is the failure in the host's code that led to it, if any.
    #[cold]
    pub fn denied_for(job: &Job<'_>, code: ReasonCode, error: Option<HandlerError>) -> Self {
        Self::Denied { decision: job.own(job.open_decision().denied(code)), error, note: None }
    }

    /// Sends the call's event to the observer, and returns the outcome for the host.
    pub fn conclude(self, job: Box<Job<'_>>) -> Outcome {
        match self {
            Self::Refused(refusal) => {
                let decision = job.own(decision_on_refusal(&job, &refusal));
                Outcome::Refused(Refused {
                    record: close(job, EventOutcome::Refused, decision, None),
                    refusal,
                })
            }
            Self::Denied { decision, error, note } => Outcome::Denied(Denied {
                record: close(job, EventOutcome::Denied, decision, None),
                error,
                note,
            }),
            Self::Pending(pending) => {
                job.gate.report(|| {
                    let event = event_of(&job, EventOutcome::Pending, Some(&pending.decision()), None);
                    Event { pending_id: Some(pending.id().to_owned()), reviewers: Vec::new(), ..event }
                });
                Outcome::Pending(pending)
            }
            Self::Failed(decision, error) => {
                Outcome::Failed(Failed { record: close(job, EventOutcome::Failed, decision, None), error })
            }
            Self::Completed(decision, output) => {
                let record = close(job, EventOutcome::Completed, decision, Some(&output));
                Outcome::Completed(Completed { record, output })
            }
            Self::InvalidOutput(decision, output, diagnostics) => {
                let record = close(job, EventOutcome::InvalidOutput, decision, None);
                Outcome::InvalidOutput(InvalidOutput { record, output, diagnostics })
            }
        }
    }
}

fn decision_on_refusal<'j>(job: &'j Job<'_>, refusal: &Refusal) -> Decision<'j> {
    if job.position.is_none() {
        return job.open_decision().denied(ReasonCode::CapabilityNotFound);
    }
    let mut decision = job.open_decision().denied(ReasonCode::SchemaValidationFailed);
    decision.set_diagnostics(refusal.diagnostics().to_vec());
    decision
}

fn close(
    job: Box<Job<'_>>,
    outcome: EventOutcome,
    decision: Arc<Decision<'static>>,
    output: Option<&Output>,
) -> Box<EndedCall> {
    job.gate.report(|| event_of(&job, outcome, Some(&decision), output));
    let is_amended = job.past.as_ref().is_some_and(|past| past.is_amended);
    let amended_media = if is_amended { media_in_arguments(&job) } else { None };
    let arguments = if outcome == EventOutcome::Refused { None } else { job.arguments.ok() };
    Box::new(EndedCall { envelope: job.envelope, decision, arguments, amended_media })
}

fn media_in_arguments(job: &Job<'_>) -> Option<Vec<Media>> {
    let schema = job.capability()?.compiled.input.schema;
    Some(find_media(&job.gate.tables.schemas, schema, job.arguments.as_ref().ok()?.value()))
}
