//! A typed call before and after its decision.

use std::fmt;

use super::Capability;
use crate::approval::Approval;
use crate::policy::{Context, Decision};

/// A call to `C` that is valid but not yet authorized, as a [`FactSource`](super::FactSource) sees it.
pub struct Proposed<C: Capability> {
    pub(super) input: C::Input,
    pub(super) context: Context,
}

impl<C: Capability> Proposed<C> {
    /// The arguments, with defaults filled in.
    pub fn input(&self) -> &C::Input {
        &self.input
    }

    /// Who is asking.
    pub fn context(&self) -> &Context {
        &self.context
    }
}

/// Proof that one call to `C` is valid and allowed.
///
/// Only dispatching makes one. It cannot be built, cloned, changed or deserialized, so a function
/// that takes it cannot be reached around the policy.
pub struct Allowed<C: Capability> {
    call: Proposed<C>,
    decision: Decision<'static>,
    approval: Option<Approval>,
}

impl<C: Capability> Allowed<C> {
    pub(super) fn new(call: Proposed<C>, decision: Decision<'static>, approval: Option<Approval>) -> Self {
        Self { call, decision, approval }
    }

    /// The arguments, with defaults filled in.
    pub fn input(&self) -> &C::Input {
        self.call.input()
    }

    /// Gives up the proof for the arguments.
    pub fn into_input(self) -> C::Input {
        self.call.input
    }

    /// Who is asking. A handler keeps its queries to this user and tenant.
    pub fn context(&self) -> &Context {
        self.call.context()
    }

    /// The decision that allowed the call.
    pub fn decision(&self) -> &Decision<'static> {
        &self.decision
    }

    /// The approval that the call spent, if it had one.
    pub fn approval(&self) -> Option<&Approval> {
        self.approval.as_ref()
    }

    /// The host's key, or else the one derived from `idempotency.key_fields`. The handler makes sure
    /// that one key takes effect once.
    pub fn idempotency_key(&self) -> Option<&str> {
        self.decision.idempotency_key()
    }
}

// The input stays out of both, since a manifest may forbid logging it.
impl<C: Capability> fmt::Debug for Proposed<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proposed").field("capability", &C::ID).finish_non_exhaustive()
    }
}

impl<C: Capability> fmt::Debug for Allowed<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Allowed").field("decision", &self.decision).finish_non_exhaustive()
    }
}
