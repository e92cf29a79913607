//! What a model is told in place of an output.

use aicf_core::text::named_enum;

use crate::policy::{Decision, ReasonCode};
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

impl ModelError {
    pub(super) fn denied(decision: &Decision<'_>, note: Option<&str>) -> Self {
        let is_by_rule = decision
            .reasons()
            .any(|reason| reason.rule().is_some() && reason.code() != ReasonCode::ApprovalRequired);
        let is_worth_telling = |code| match code {
            // A denied call waits for nothing, so its needs for approval would only mislead.
            ReasonCode::ApprovalRequired => false,
            // If a rule denies the call too, the model hears only that rule's reason. "Could not be recorded"
            // would reveal that a fact is missing, for example that a customer does not exist.
            ReasonCode::RecordUndecided => !is_by_rule,
            _ => true,
        };
        let mut message = with_reasons("The call was denied and did not run.", decision, is_worth_telling);
        if decision.has_reason(ReasonCode::ApprovalRejected) {
            message.push_str(" Do not repeat it.");
        }
        if let Some(note) = note {
            message.extend([" The reviewer's note: ", note]);
        }
        Self { code: ErrorCode::Denied, message }
    }

    pub(super) fn pending(decision: &Decision<'_>, reference: Option<&str>) -> Self {
        let opening = "The call has not run: it waits for a person's approval. Do not repeat it.";
        let mut message = with_reasons(opening, decision, |_| true);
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

fn with_reasons(
    opening: &str,
    decision: &Decision<'_>,
    is_worth_telling: impl Fn(ReasonCode) -> bool,
) -> String {
    let reasons = decision.reasons().filter(|reason| is_worth_telling(reason.code()));
    let mut sentences = vec![opening];
    sentences.extend(reasons.map(|reason| reason.text_for_model()));
    sentences.dedup();
    sentences.join(" ")
}
