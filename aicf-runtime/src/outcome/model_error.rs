//! What a model is told in place of an output.

use aicf_core::text::named_enum;

use super::Output;
use crate::policy::{Decision, Reason, ReasonCode};
use crate::serde_object::serialize_fields;

named_enum! {
    /// Why a call has no output, as a model is told.
    #[non_exhaustive]
    pub enum ErrorCode {
        UnknownTool = "unknown_tool",
        InvalidArguments = "invalid_arguments",
        Denied = "denied",
        ApprovalRequired = "approval_required",
        HandlerFailed = "handler_failed",
        InvalidOutput = "invalid_output",
    }
}

/// The part of an unsuccessful outcome that is safe to show to a model. It is made only of fixed
/// sentences, rules' `reason`s, argument diagnostics, and text that the host marks as meant for the model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelError {
    /// What kind of failure it is.
    pub code: ErrorCode,
    /// What happened, and what the model can do about it.
    pub message: String,
}

serialize_fields!(ModelError { code: "code", message: "message" });

/// After a denial for one of these, the model must not hear that the call did not run.
pub(super) const MAY_HAVE_RUN: [ReasonCode; 4] = [
    ReasonCode::ApprovalNotClaimed,
    ReasonCode::AlreadyRunning,
    ReasonCode::AlreadyCompleted,
    ReasonCode::OutcomeUnknown,
];

/// What a model is told of a denial beside its reasons.
pub enum Addendum {
    /// What a reviewer who rejected the call wrote.
    Note(String),
    /// The result of the call that this one repeats.
    Earlier(Box<Output>),
    /// The whole message, as the journal has kept it.
    Message(String),
}

impl ModelError {
    pub(crate) fn denied(decision: &Decision<'_>, addendum: Option<&Addendum>) -> Self {
        if let Some(Addendum::Message(message)) = addendum {
            return Self { code: ErrorCode::Denied, message: message.clone() };
        }
        if let Some(code) = MAY_HAVE_RUN.into_iter().find(|code| decision.has_reason(*code)) {
            return Self { code: ErrorCode::Denied, message: code.sentence().to_owned() };
        }
        // A denied call waits for nothing, so its needs for approval would only mislead.
        let mut told: Vec<_> =
            decision.reasons().filter(|reason| reason.code() != ReasonCode::ApprovalRequired).collect();
        // "Could not be recorded" would reveal that a fact is missing, for example that a customer does not exist.
        if told.iter().any(|reason| reason.rule().is_some()) {
            told.retain(|reason| reason.code() != ReasonCode::RecordUndecided);
        }
        // Once a rule finds that a record is not the caller's, the other reasons would describe that record, as
        // "above the customer's credit" does. So the model hears only the first such rule, shared ones first.
        let first =
            |is_shared| told.iter().copied().find(|reason| reason.checks_ownership == Some(is_shared));
        if let Some(only) = first(true).or_else(|| first(false)) {
            told = vec![only];
        }
        let mut message = with_reasons("The call was denied and did not run.", told);
        if decision.has_reason(ReasonCode::ApprovalRejected) {
            message.push_str(" Do not repeat it.");
        }
        if let Some(Addendum::Note(note)) = addendum {
            message.extend([" The reviewer's note: ", note]);
        }
        Self { code: ErrorCode::Denied, message }
    }

    pub(super) fn pending(decision: &Decision<'_>, reference: Option<&str>) -> Self {
        let opening = "The call has not run: it waits for a person's approval. Do not repeat it.";
        let mut message = with_reasons(opening, decision.reasons().collect());
        if let Some(reference) = reference {
            message.extend([" The user can follow it by this reference: ", reference]);
        }
        Self { code: ErrorCode::ApprovalRequired, message }
    }

    pub(super) fn failed(explanation: Option<&str>) -> Self {
        Self { code: ErrorCode::HandlerFailed, message: explanation.unwrap_or("The tool failed.").to_owned() }
    }

    pub(super) fn invalid_output() -> Self {
        let message = "The action did run, but its result cannot be shown. Do not repeat it.".to_owned();
        Self { code: ErrorCode::InvalidOutput, message }
    }
}

fn with_reasons(opening: &str, reasons: Vec<&Reason<'_>>) -> String {
    let mut sentences = vec![opening];
    sentences.extend(reasons.into_iter().map(Reason::text_for_model));
    sentences.dedup();
    sentences.join(" ")
}
