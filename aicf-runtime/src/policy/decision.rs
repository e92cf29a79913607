//! The answer to a request.

use std::borrow::Cow;

use aicf_core::tables::{Operation, Status, Text};
use serde::{Serialize, Serializer};

use super::format_1_0::{Audit, Sections, status_of};
use super::{Reason, ReasonCode};
use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;

/// Whether a request is allowed, and every reason why not. It serializes in the AICF 1.0 format.
///
/// ```
/// use aicf_runtime::{Decision, Status};
///
/// fn label(decision: &Decision<'_>) -> String {
///     match decision.status() {
///         Status::Allowed => "Send".to_owned(),
///         Status::ApprovalRequired => "Send for review".to_owned(),
///         Status::Denied => format!("Blocked by {}", decision.deciding_rules().join(", ")),
///     }
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct Decision<'a> {
    capability_id: Cow<'a, str>,
    operation: Operation,
    is_approved: bool,
    idempotency_key: Option<Cow<'a, str>>,
    denials: Vec<Reason<'a>>,
    /// The reasons why the request needs approval. They stay listed once it is approved.
    needs: Vec<Reason<'a>>,
    diagnostics: Vec<Diagnostic>,
    /// Whether serializing leaves out what quotes an argument or a fact.
    withholds_values: bool,
}

impl<'a> Decision<'a> {
    /// A decision with no reasons yet. It counts as allowed until one is added.
    #[inline]
    pub(crate) fn new(
        capability_id: &'a str,
        operation: Operation,
        is_approved: bool,
        idempotency_key: Option<&'a str>,
    ) -> Self {
        Self {
            capability_id: capability_id.into(),
            operation,
            is_approved,
            idempotency_key: idempotency_key.map(Cow::Borrowed),
            denials: Vec::new(),
            needs: Vec::new(),
            diagnostics: Vec::new(),
            withholds_values: false,
        }
    }

    /// Adds a need for approval, or a reason for a denial.
    #[cold]
    pub(crate) fn add(&mut self, mut reason: Reason<'a>) {
        reason.order = self.denials.len() + self.needs.len();
        let list =
            if reason.code() == ReasonCode::ApprovalRequired { &mut self.needs } else { &mut self.denials };
        list.push(reason);
    }

    pub(crate) fn denied(mut self, code: ReasonCode) -> Self {
        self.add(Reason::new(code));
        self
    }

    #[inline]
    pub(crate) fn set_diagnostics(&mut self, diagnostics: Vec<Diagnostic>) {
        self.diagnostics = diagnostics;
    }

    /// Marks the needs for approval as met. It lifts no denial.
    pub(crate) fn approve(&mut self) {
        self.is_approved = true;
    }

    /// The same decision with only the reasons whose codes `keep` accepts.
    pub(crate) fn retain(mut self, keep: impl Fn(ReasonCode) -> bool) -> Self {
        self.denials.retain(|reason| keep(reason.code()));
        self.needs.retain(|reason| keep(reason.code()));
        if !keep(ReasonCode::SchemaValidationFailed) {
            self.diagnostics.clear();
        }
        self
    }

    /// The capability that was asked for.
    pub fn capability_id(&self) -> &str {
        &self.capability_id
    }

    /// What was to be done with it.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// Whether the request is allowed, needs approval or is denied. Any denial wins over a need for approval.
    #[inline]
    pub fn status(&self) -> Status {
        status_of(!self.denials.is_empty(), !self.needs.is_empty() && !self.is_approved)
    }

    /// Whether the status is [`Status::Allowed`].
    #[inline]
    pub fn is_allowed(&self) -> bool {
        self.status() == Status::Allowed
    }

    /// The reasons for a denial, and then the needs for approval.
    pub fn reasons(&self) -> impl Iterator<Item = &Reason<'a>> {
        self.denials.iter().chain(&self.needs)
    }

    /// The names of the rules that deny the call, or else of those that require or required its approval.
    /// That includes a rule that did so because it could not be evaluated, for example for lack of a fact.
    pub fn deciding_rules(&self) -> Vec<String> {
        let deciding = if self.denials.is_empty() { &self.needs } else { &self.denials };
        deciding.iter().filter_map(Reason::rule).map(str::to_owned).collect()
    }

    /// Whether one of the reasons has this code.
    pub fn has_reason(&self, code: ReasonCode) -> bool {
        self.reasons().any(|reason| reason.code() == code)
    }

    /// The needs for approval, which stay listed once approved.
    pub fn required_approvals(&self) -> &[Reason<'a>] {
        &self.needs
    }

    /// What is wrong with the arguments. The messages can quote argument values.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The idempotency key that the decision was made with.
    pub fn idempotency_key(&self) -> Option<&str> {
        self.idempotency_key.as_deref()
    }

    /// A preview of the audit record of the AICF 1.0 format.
    pub fn audit(&self) -> Audit<'_> {
        self.sections().audit(&self.capability_id, self.operation, self.idempotency_key())
    }

    fn sections(&self) -> Sections<'_> {
        let diagnostics = if self.withholds_values { &[] } else { self.diagnostics() };
        Sections::new(self.operation, self.is_approved, &self.denials, &self.needs, diagnostics)
    }

    /// The same decision, borrowing nothing.
    pub fn into_owned(self) -> Decision<'static> {
        let capability_id = self.capability_id.to_string();
        self.with_own_id(capability_id.into())
    }

    /// The decision for an `Outcome`, which a host may log whole, so it serializes without sensitive values.
    /// `capability_id` must equal this decision's id. It is passed in because the compiled manifests hold it
    /// as static text, which saves a copy on each call.
    #[inline]
    pub(crate) fn for_outcome(mut self, capability_id: Text) -> Decision<'static> {
        self.withholds_values = true;
        self.with_own_id(capability_id)
    }

    fn with_own_id(self, capability_id: Text) -> Decision<'static> {
        let own = |reasons: Vec<Reason<'_>>| {
            if reasons.is_empty() {
                return Vec::new();
            }
            reasons.into_iter().map(|reason| reason.into_owned(self.withholds_values)).collect()
        };
        Decision {
            capability_id,
            operation: self.operation,
            is_approved: self.is_approved,
            idempotency_key: self.idempotency_key.map(|key| key.into_owned().into()),
            denials: own(self.denials),
            needs: own(self.needs),
            diagnostics: self.diagnostics,
            withholds_values: self.withholds_values,
        }
    }
}

impl Serialize for Decision<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A derived key is a hash of arguments, from which a short argument can be guessed.
        let key = self.idempotency_key().filter(|_| !self.withholds_values);
        let sections = self.sections();
        sections.serialize(&sections.audit(&self.capability_id, self.operation, key), serializer)
    }
}

// `Debug` leaves out the diagnostics, the facts' reasons and the idempotency key.
debug_fields!(Decision<'_>, |decision| {
    capability_id: decision.capability_id,
    operation: decision.operation,
    status: decision.status(),
    reasons: decision.reasons().collect::<Vec<_>>(),
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_waiting_commit_is_denied_only_in_the_format_of_1_0() {
        let mut decision = Decision::new("shop.refund.commit", Operation::Commit, false, None);
        decision.add(Reason::new(ReasonCode::ApprovalRequired));
        assert_eq!(decision.status(), Status::ApprovalRequired);
        let written = serde_json::json!(decision);
        assert_eq!(written["status"], "denied");
        assert_eq!(written["reasons"][0]["code"], "approval_required");

        decision.approve();
        assert!(decision.is_allowed());
        assert_eq!(decision.denied(ReasonCode::IdempotencyRequired).status(), Status::Denied);
    }
}
