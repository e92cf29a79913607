//! A decision as the AICF 1.0 format writes it.
//!
//! The format has special rules for `Operation::Commit`. Until a commit is approved, its needs for approval
//! are written as reasons for a denial, and its status as `denied`. Once it is approved, the need that
//! `approval_required: true` gave is left out. These rules affect only what is written, not the status of the
//! [`Decision`](super::Decision) itself.

use aicf_core::tables::{Operation, Status};
use serde::Serializer;

use super::{Reason, ReasonCode};
use crate::diagnostic::Diagnostic;
use crate::serde_object::{serialize_fields, serialize_object};

/// The `audit` member of a decision in the AICF 1.0 format. For a log of real calls, see
/// [`Event`](crate::Event).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<'a> {
    /// The capability that was asked for.
    pub capability_id: &'a str,
    /// What was to be done with it.
    pub operation: Operation,
    /// What the decision came to. In this format, a commit that waits for approval is `denied`.
    pub status: Status,
    /// The reasons for a denial, and the needs for approval.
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

/// A decision's reasons, sorted into the format's lists.
pub(super) struct Sections<'a> {
    policy: PolicySection<'a>,
    lifecycle: LifecycleSection<'a>,
}

struct PolicySection<'a> {
    status: Status,
    reasons: Vec<&'a Reason<'a>>,
    required_approvals: Vec<&'a Reason<'a>>,
    diagnostics: &'a [Diagnostic],
}

serialize_fields!(PolicySection<'_> {
    status: "status",
    reasons: "reasons",
    required_approvals: "requiredApprovals",
    diagnostics: "diagnostics",
});

struct LifecycleSection<'a> {
    status: Status,
    reasons: Vec<&'a Reason<'a>>,
}

serialize_fields!(LifecycleSection<'_> { status: "status", reasons: "reasons" });

impl<'a> Sections<'a> {
    pub fn new(
        operation: Operation,
        is_approved: bool,
        denials: &'a [Reason<'a>],
        needs: &'a [Reason<'a>],
        diagnostics: &'a [Diagnostic],
    ) -> Self {
        let (of_lifecycle, mut reasons): (Vec<_>, Vec<_>) =
            denials.iter().partition(|reason| reason.code() == ReasonCode::LifecycleNotSupported);
        let mut required_approvals: Vec<_> = needs.iter().collect();
        if operation == Operation::Commit && is_approved {
            required_approvals.retain(|need| need.rule().is_some());
        } else if operation == Operation::Commit {
            reasons.append(&mut required_approvals);
            reasons.sort_by_key(|reason| reason.order);
        }
        let status = status_of(!reasons.is_empty(), !required_approvals.is_empty() && !is_approved);
        Self {
            policy: PolicySection { status, reasons, required_approvals, diagnostics },
            lifecycle: LifecycleSection {
                status: status_of(!of_lifecycle.is_empty(), false),
                reasons: of_lifecycle,
            },
        }
    }

    pub fn audit(
        &self,
        capability_id: &'a str,
        operation: Operation,
        idempotency_key: Option<&'a str>,
    ) -> Audit<'a> {
        let Self { policy, lifecycle } = self;
        Audit {
            capability_id,
            operation,
            status: if lifecycle.status == Status::Denied { Status::Denied } else { policy.status },
            reasons: [&policy.reasons[..], &policy.required_approvals, &lifecycle.reasons].concat(),
            idempotency_key,
        }
    }

    pub fn serialize<S: Serializer>(&self, audit: &Audit<'_>, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_object!(serializer, "Decision", {
            "capabilityId" => audit.capability_id,
            "operation" => audit.operation,
            "status" => audit.status,
            "reasons" => audit.reasons,
            "requiredApprovals" => self.policy.required_approvals,
            "diagnostics" => self.policy.diagnostics,
            "policy" => self.policy,
            "lifecycle" => self.lifecycle,
            "audit" => audit,
        })
    }
}

#[inline]
pub(super) fn status_of(is_denied: bool, must_wait: bool) -> Status {
    match (is_denied, must_wait) {
        (true, _) => Status::Denied,
        (false, true) => Status::ApprovalRequired,
        (false, false) => Status::Allowed,
    }
}
