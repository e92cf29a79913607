//! The answer to a request.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{Reason, ReasonCode};
use crate::diagnostic::Diagnostic;
use crate::serde_object::{serialize_fields, serialize_object};
use crate::tables::Operation;
use crate::text::named_enum;

named_enum! {
    /// What a decision comes to.
    pub enum Status {
        Allowed = "allowed",
        ApprovalRequired = "approval_required",
        Denied = "denied",
    }
}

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
    policy_reasons: Vec<Reason<'a>>,
    /// Inline, since an approved request keeps these and is allowed without allocating.
    required_approvals: SmallVec<[Reason<'a>; 2]>,
    lifecycle_reason: Option<Reason<'a>>,
    diagnostics: Vec<Diagnostic>,
    /// Whether serializing leaves out what quotes an argument or a fact.
    withholds_values: bool,
}

/// The `audit` member of a decision in the AICF 1.0 format. For a log of real calls, see
/// [`Event`](crate::Event).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<'a> {
    /// The capability that was asked for.
    pub capability_id: &'a str,
    /// What was to be done with it.
    pub operation: Operation,
    /// What the decision came to.
    pub status: Status,
    /// As [`Decision::reasons`].
    pub reasons: Vec<&'a Reason<'a>>,
    /// The key, if there was one.
    pub idempotency_key: Option<&'a str>,
}

serialize_fields!(Audit<'_> {
    capability_id: "capabilityId",
    operation: "operation",
    status: "status",
    reasons: "reasons",
    idempotency_key: "idempotencyKey"; unless Option::is_none,
});

impl<'a> Decision<'a> {
    /// A decision that nothing speaks against yet.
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
            policy_reasons: Vec::new(),
            required_approvals: SmallVec::new(),
            lifecycle_reason: None,
            diagnostics: Vec::new(),
            withholds_values: false,
        }
    }

    #[cold]
    pub(crate) fn deny(&mut self, reason: Reason<'a>) {
        self.policy_reasons.push(reason);
    }

    pub(crate) fn denied(mut self, code: ReasonCode) -> Self {
        self.deny(Reason::new(code));
        self
    }

    pub(crate) fn deny_arguments(&mut self, diagnostics: Vec<Diagnostic>) {
        self.deny(Reason::new(ReasonCode::SchemaValidationFailed));
        self.diagnostics = diagnostics;
    }

    pub(super) fn deny_lifecycle(&mut self) {
        self.lifecycle_reason = Some(Reason::new(ReasonCode::LifecycleNotSupported));
    }

    pub(crate) fn need_approval(&mut self, need: Reason<'a>) {
        if self.operation == Operation::Commit && !self.is_approved {
            self.deny(need);
        } else {
            self.required_approvals.push(need);
        }
    }

    /// Whether there are needs for approval and nothing else stands in the way. Its reasons are those needs.
    pub(crate) fn only_awaits_approval(&self) -> bool {
        !self.is_allowed() && self.reasons().all(|reason| reason.code() == ReasonCode::ApprovalRequired)
    }

    /// Turns a decision that only awaits approval into the one that an approved request gets.
    pub(crate) fn approve(&mut self) {
        self.is_approved = true;
        // On a commit the needs were reasons, and the format does not list the blanket one once it is met.
        self.required_approvals.extend(self.policy_reasons.drain(..).filter(|need| need.rule().is_some()));
    }

    /// The capability that was asked for.
    pub fn capability_id(&self) -> &str {
        &self.capability_id
    }

    /// What was to be done with it.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// What the policy and the lifecycle come to together.
    #[inline]
    pub fn status(&self) -> Status {
        if self.lifecycle_reason.is_some() { Status::Denied } else { self.policy_status() }
    }

    /// Whether the status is [`Status::Allowed`].
    #[inline]
    pub fn is_allowed(&self) -> bool {
        self.status() == Status::Allowed
    }

    #[inline]
    fn policy_status(&self) -> Status {
        if !self.policy_reasons.is_empty() {
            Status::Denied
        } else if self.required_approvals.is_empty() || self.is_approved {
            Status::Allowed
        } else {
            Status::ApprovalRequired
        }
    }

    /// The policy's reasons, then the required approvals, then the lifecycle's reason.
    pub fn reasons(&self) -> impl Iterator<Item = &Reason<'a>> {
        self.policy_reasons.iter().chain(&self.required_approvals).chain(&self.lifecycle_reason)
    }

    /// The rules that deny the call, or else those that hold or held it. Undecided ones count.
    pub fn deciding_rules(&self) -> Vec<String> {
        let is_need = |reason: &Reason<'_>| reason.code() == ReasonCode::ApprovalRequired;
        let is_denied = !self.reasons().all(is_need);
        let deciding = self.reasons().filter(|reason| is_need(reason) != is_denied);
        deciding.filter_map(Reason::rule).map(str::to_owned).collect()
    }

    /// Whether one of the reasons has this code.
    pub fn has_reason(&self, code: ReasonCode) -> bool {
        self.reasons().any(|reason| reason.code() == code)
    }

    /// The needs for approval, which stay listed once approved. On a commit that is not approved they
    /// are among the policy's reasons instead.
    pub fn required_approvals(&self) -> &[Reason<'a>] {
        &self.required_approvals
    }

    /// What is wrong with the arguments. These quote them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The idempotency key that the decision was made with.
    pub fn idempotency_key(&self) -> Option<&str> {
        self.idempotency_key.as_deref()
    }

    /// A preview of the audit record.
    pub fn audit(&self) -> Audit<'_> {
        Audit {
            capability_id: &self.capability_id,
            operation: self.operation,
            status: self.status(),
            reasons: self.reasons().collect(),
            idempotency_key: self.idempotency_key(),
        }
    }

    /// The same decision, borrowing nothing.
    pub fn into_owned(self) -> Decision<'static> {
        let own = |reason: Reason<'_>| reason.into_owned(self.withholds_values);
        Decision {
            capability_id: self.capability_id.into_owned().into(),
            operation: self.operation,
            is_approved: self.is_approved,
            idempotency_key: self.idempotency_key.map(|key| key.into_owned().into()),
            policy_reasons: self.policy_reasons.into_iter().map(own).collect(),
            required_approvals: self.required_approvals.into_iter().map(own).collect(),
            lifecycle_reason: self.lifecycle_reason.map(own),
            diagnostics: self.diagnostics,
            withholds_values: self.withholds_values,
        }
    }

    /// The decision as an outcome holds it, which a host may log whole. It is large, and the handler shares it.
    pub(crate) fn for_outcome(mut self) -> Arc<Decision<'static>> {
        self.withholds_values = true;
        Arc::new(self.into_owned())
    }
}

impl Serialize for Decision<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Policy<'a> {
            status: Status,
            reasons: &'a [Reason<'a>],
            required_approvals: &'a [Reason<'a>],
            diagnostics: &'a [Diagnostic],
        }

        serialize_fields!(Policy<'_> {
            status: "status",
            reasons: "reasons",
            required_approvals: "requiredApprovals",
            diagnostics: "diagnostics",
        });
        struct Lifecycle<'a> {
            status: Status,
            reasons: &'a [Reason<'a>],
        }

        serialize_fields!(Lifecycle<'_> { status: "status", reasons: "reasons" });

        let mut audit = self.audit();
        if self.withholds_values {
            // A derived key is a hash of arguments, from which a short one can be guessed.
            audit.idempotency_key = None;
        }
        let required_approvals = self.required_approvals();
        let diagnostics = if self.withholds_values { &[] } else { self.diagnostics() };
        let lifecycle = if self.lifecycle_reason.is_some() { Status::Denied } else { Status::Allowed };
        let policy = Policy {
            status: self.policy_status(),
            reasons: &self.policy_reasons,
            required_approvals,
            diagnostics,
        };
        serialize_object!(serializer, "Decision", {
            "capabilityId" => self.capability_id,
            "operation" => self.operation,
            "status" => audit.status,
            "reasons" => audit.reasons,
            "requiredApprovals" => required_approvals,
            "diagnostics" => diagnostics,
            "policy" => policy,
            "lifecycle" => Lifecycle { status: lifecycle, reasons: self.lifecycle_reason.as_slice() },
            "audit" => audit,
        })
    }
}

/// Without the diagnostics, the facts' reasons and the idempotency key.
impl fmt::Debug for Decision<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decision")
            .field("capability_id", &self.capability_id)
            .field("operation", &self.operation)
            .field("status", &self.status())
            .field("reasons", &self.reasons().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
