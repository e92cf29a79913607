//! A typed call before and after its decision.

use std::any::Any;

use crate::approval::Approval;
use crate::capability::{Capability, FactOwner, NoFacts};
use crate::context::Context;
use crate::debug_fields::debug_fields;
use crate::gate::Permit;
use crate::policy::Decision;

/// A call that is valid but not yet authorized, as the [`FactSource`](super::FactSource) of `C` sees it.
pub struct Proposed<C: FactOwner> {
    capability_id: &'static str,
    input: C::Arguments,
    context: Context,
}

impl<C: FactOwner> Proposed<C> {
    pub(super) fn new(capability_id: &'static str, input: C::Arguments, context: Context) -> Self {
        Self { capability_id, input, context }
    }

    /// The capability that was called.
    pub fn capability_id(&self) -> &'static str {
        self.capability_id
    }

    /// The arguments, with defaults filled in. A shared policy gets those that its `applies_to` names.
    pub fn input(&self) -> &C::Arguments {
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
///
/// ```
/// use aicf_runtime::{Allowed, Capability};
///
/// /// A payment provider takes the key, and makes a second attempt harmless.
/// fn charge<C: Capability>(call: Allowed<C>, send: impl FnOnce(Option<&str>, &C::Input)) {
///     send(call.idempotency_key(), call.input());
/// }
/// ```
pub struct Allowed<C: Capability> {
    input: C::Input,
    permit: Permit,
}

impl<C: Capability> Allowed<C> {
    pub(super) fn new(input: C::Input, permit: Permit) -> Self {
        Self { input, permit }
    }

    /// The arguments, with defaults filled in.
    pub fn input(&self) -> &C::Input {
        &self.input
    }

    /// Consumes the call and returns its arguments.
    pub fn into_input(self) -> C::Input {
        self.input
    }

    /// Who is asking. A handler keeps its queries to this user and tenant.
    pub fn context(&self) -> &Context {
        &self.permit.context
    }

    /// The facts that the call was decided on, so that the handler need not look them up again.
    #[expect(clippy::expect_used, reason = "binding a capability that has facts always adds their source")]
    pub fn facts(&self) -> &C::Facts {
        let none = (&NoFacts as &dyn Any).downcast_ref();
        none.or_else(|| self.facts_of::<C>()).expect("a capability's facts are fetched before it is allowed")
    }

    /// The facts of the shared policy `P`, if it applies to this capability.
    pub fn facts_of<P: FactOwner>(&self) -> Option<&P::Found> {
        self.permit.facts.iter().find_map(|facts| facts.downcast_ref())
    }

    /// The decision that allowed the call.
    pub fn decision(&self) -> &Decision<'static> {
        &self.permit.decision
    }

    /// The approval that the call spent, if it had one.
    pub fn approval(&self) -> Option<&Approval> {
        self.permit.approval.as_ref()
    }

    /// The idempotency key that the host supplied, or else the one derived from `idempotency.key_fields`.
    /// Pass it on to whatever takes effect: even with a journal, a call that failed may be retried.
    pub fn idempotency_key(&self) -> Option<&str> {
        self.decision().idempotency_key()
    }
}

#[cfg(feature = "testing")]
impl<C: Capability> Allowed<C> {
    /// A call that nothing has decided, for a handler's unit test. It needs no store and no fact source.
    pub fn for_test(input: C::Input, context: &Context) -> Self {
        let decision = Decision::new(C::ID, C::info().operation(), false, None).into();
        Self::new(input, Permit { context: context.clone(), decision, approval: None, facts: Vec::new() })
    }

    /// Gives it the `Facts` of the capability or of a shared policy. [`Self::facts`] panics without them.
    #[must_use]
    pub fn with_facts(mut self, facts: impl crate::FactSet + Send + Sync + 'static) -> Self {
        self.permit.facts.push(Box::new(facts));
        self
    }

    /// Gives it an idempotency key.
    #[must_use]
    pub fn with_idempotency_key(mut self, key: &str) -> Self {
        self.permit.decision =
            Decision::new(C::ID, C::info().operation(), false, Some(key)).into_owned().into();
        self
    }
}

// `Debug` leaves out the arguments.
debug_fields!([C: FactOwner] Proposed<C>, |call| { capability: call.capability_id });

// `Debug` leaves out the arguments and the facts.
debug_fields!([C: Capability] Allowed<C>, |call| { decision: call.decision() });
