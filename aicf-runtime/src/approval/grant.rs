//! An approval, and the checks that it must pass before it is spent.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::pending::{Subject, unix_seconds};
use super::version::{FORMAT_VERSION, deserialize_current};
use crate::dispatch::{BoxFuture, HandlerError, Job};
use crate::policy::{Reason, ReasonCode, given};

/// A person's yes to exactly one call, made with [`PendingCall::approve`](super::PendingCall::approve).
///
/// It carries a digest of that call, not a signature: whoever can write to the host's store can
/// approve. It serializes, so that approving and resuming can happen in different processes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Approval(#[serde(deserialize_with = "deserialize_current")] Stored);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Stored {
    format_version: u64,
    id: String,
    digest: String,
    /// The rules that were awaiting approval; `None` is the blanket `approval_required`.
    rules: Vec<Option<String>>,
    deadline: Option<u64>,
}

impl Approval {
    pub(super) fn new(id: String, digest: String, rules: Vec<Option<String>>, deadline: Option<u64>) -> Self {
        Self(Stored { format_version: FORMAT_VERSION, id, digest, rules, deadline })
    }

    /// The host's id of the approval.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The SHA-256, in hex, of the call that it approves.
    pub fn digest(&self) -> &str {
        &self.0.digest
    }

    pub(crate) fn covers(&self, need: &Reason<'_>) -> bool {
        self.0.rules.iter().any(|rule| rule.as_deref() == need.rule())
    }

    pub(super) fn is_for(&self, call: &Subject) -> bool {
        given(&self.0.id).is_some() && call.digest(&self.0.rules, self.0.deadline) == self.0.digest
    }
}

/// Spends an approval, given its id: a closure such as `|id| async move { … }`.
///
/// It is called once, after every other check and just before the handler, which runs only if it
/// returns `Ok`. It must succeed at most once for each id, across all threads and processes; an
/// `UPDATE … WHERE spent = 0` that has to change one row does that.
pub trait Claim: FnOnce(String) -> <Self as Claim>::Future + Send {
    /// What the closure returns.
    type Future: Future<Output = Result<(), HandlerError>> + Send;
}

impl<C, F> Claim for C
where
    C: FnOnce(String) -> F + Send,
    F: Future<Output = Result<(), HandlerError>> + Send,
{
    type Future = F;
}

type BoxClaim<'a> = Box<dyn FnOnce(String) -> BoxFuture<'a, Result<(), HandlerError>> + Send + 'a>;

/// An approval as it is presented with a call.
pub(crate) struct Grant<'a> {
    pub approval: Approval,
    pub claim: BoxClaim<'a>,
    /// The earlier of the approval's deadline and the pending call's.
    pub deadline: Option<u64>,
    now: u64,
}

impl<'a> Grant<'a> {
    pub fn new(approval: Approval, now: SystemTime, claim: impl Claim + 'a) -> Self {
        let claim: BoxClaim<'a> = Box::new(|id| Box::pin(async move { claim(id).await }));
        Self { deadline: approval.0.deadline, approval, claim, now: unix_seconds(now) }
    }

    /// Why the approval does not hold for `job`, which has today's capability, context and arguments.
    pub fn objection_to(&self, job: &Job<'_>) -> Option<ReasonCode> {
        if !self.approval.is_for(&Subject::of(job)) {
            return Some(ReasonCode::ApprovalMismatch);
        }
        self.deadline.is_some_and(|deadline| self.now >= deadline).then_some(ReasonCode::ApprovalExpired)
    }
}
