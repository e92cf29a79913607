//! Turns the end of a call into an `Outcome` for the host and an `Event` for the observer.

use std::sync::Arc;

use super::Job;
use super::audit::{event_of, pointers_of};
use crate::outcome::{
    Addendum, Completed, Denied, EndedCall, Event, EventOutcome, Failed, InvalidOutput, ModelError, Outcome,
    Output, Refused,
};
use crate::schema_walk::{Media, find_media};
use crate::{Decision, Diagnostic, HandlerError, PendingCall, ReasonCode, Refusal};

/// An [`Outcome`] without the call's id and arguments. The `Job` owns those and is still borrowed when the
/// call ends, so `conclude` moves them over afterwards.
pub enum Ending {
    Refused(Refusal),
    Denied { decision: Arc<Decision<'static>>, error: Option<HandlerError>, addendum: Option<Addendum> },
    Pending(PendingCall),
    Failed(Arc<Decision<'static>>, HandlerError),
    Completed(Arc<Decision<'static>>, Box<Output>),
    InvalidOutput(Arc<Decision<'static>>, Box<Output>, Vec<Diagnostic>),
}

impl Ending {
    /// A denial for the reasons of `decision`.
    #[cold]
    pub fn denied(job: &Job<'_>, decision: Decision<'_>) -> Self {
        Self::Denied { decision: job.own(decision), error: None, addendum: None }
    }

    /// A denial that no rule caused. `error` is the failure in the host's code that led to it, if any.
    #[cold]
    pub fn denied_for(job: &Job<'_>, code: ReasonCode, error: Option<HandlerError>) -> Self {
        Self::Denied { decision: job.own(job.open_decision().denied(code)), error, addendum: None }
    }

    /// A denial for `code`, of which the model is told more.
    pub fn denied_with(job: &Job<'_>, code: ReasonCode, addendum: Option<Addendum>) -> Self {
        Self::Denied { decision: job.own(job.open_decision().denied(code)), error: None, addendum }
    }

    pub(super) fn lacks_history(&self) -> bool {
        matches!(self, Self::Denied { decision, .. } if decision.has_reason(ReasonCode::HistoryUnavailable))
    }

    /// What the model is told of a denial.
    pub fn denial(&self) -> Option<ModelError> {
        let Self::Denied { decision, addendum, .. } = self else { return None };
        Some(ModelError::denied(decision, addendum.as_ref()))
    }

    pub fn event(&self, job: &Job<'_>) -> Event {
        let schemas = job.capability().map(|capability| &capability.compiled);
        match self {
            Self::Refused(refusal) => {
                let pointers = pointers_of(job, schemas.map(|own| own.input.schema), refusal.diagnostics());
                Event {
                    pointers,
                    ..event_of(job, EventOutcome::Refused, Some(&decision_on_refusal(job, refusal)), None)
                }
            }
            Self::Denied { decision, .. } if decision.has_reason(ReasonCode::ApprovalExpired) => {
                event_of(job, EventOutcome::Expired, Some(decision), None)
            }
            Self::Denied { decision, .. } => event_of(job, EventOutcome::Denied, Some(decision), None),
            Self::Pending(pending) => {
                let event = event_of(job, EventOutcome::Pending, Some(&pending.decision()), None);
                Event { pending_id: Some(pending.id().to_owned()), reviewers: Vec::new(), ..event }
            }
            Self::Failed(decision, _) => event_of(job, EventOutcome::Failed, Some(decision), None),
            Self::Completed(decision, output) => {
                event_of(job, EventOutcome::Completed, Some(decision), Some(output))
            }
            Self::InvalidOutput(decision, _, diagnostics) => {
                let pointers = pointers_of(job, schemas.map(|own| own.output.schema), diagnostics);
                Event { pointers, ..event_of(job, EventOutcome::InvalidOutput, Some(decision), None) }
            }
        }
    }

    /// Sends the call's event to the observer, and returns the outcome for the host.
    #[inline]
    pub fn conclude(self, job: Box<Job<'_>>) -> Outcome {
        job.gate.report(|| self.event(&job));
        self.into_outcome(job)
    }

    pub fn into_outcome(self, job: Box<Job<'_>>) -> Outcome {
        match self {
            Self::Refused(refusal) => {
                let decision = job.own(decision_on_refusal(&job, &refusal));
                let mut record = close(job, decision);
                record.arguments = None;
                Outcome::Refused(Refused { record, refusal })
            }
            Self::Denied { decision, error, addendum } => {
                Outcome::Denied(Denied { record: close(job, decision), error, addendum })
            }
            Self::Pending(pending) => Outcome::Pending(pending),
            Self::Failed(decision, error) => Outcome::Failed(Failed { record: close(job, decision), error }),
            Self::Completed(decision, output) => {
                Outcome::Completed(Completed { record: close(job, decision), output })
            }
            Self::InvalidOutput(decision, output, diagnostics) => {
                let pointers =
                    pointers_of(&job, job.capability().map(|own| own.compiled.output.schema), &diagnostics);
                Outcome::InvalidOutput(InvalidOutput {
                    record: close(job, decision),
                    output,
                    diagnostics,
                    pointers,
                })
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

fn close(job: Box<Job<'_>>, decision: Arc<Decision<'static>>) -> Box<EndedCall> {
    let is_amended = job.review.as_ref().is_some_and(|review| review.is_amended);
    let amended_media = if is_amended { media_in_arguments(&job) } else { None };
    Box::new(EndedCall { envelope: job.envelope, decision, arguments: job.arguments.ok(), amended_media })
}

fn media_in_arguments(job: &Job<'_>) -> Option<Vec<Media>> {
    let schema = job.capability()?.compiled.input.schema;
    Some(find_media(&job.gate.tables.schemas, schema, job.valid_arguments()?))
}
