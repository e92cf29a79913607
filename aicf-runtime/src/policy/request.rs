//! The question that a decision answers.

use std::fmt;

use crate::arguments::Arguments;
use crate::context::{Context, Fact, Options};
use crate::tables::{AutonomyTier, Operation};
use crate::text::non_blank;

/// A request for a decision alone. It runs nothing and binds no approval to a call; dispatching does.
///
/// ```
/// use aicf_runtime::{Catalog, Context, Operation, Request};
///
/// fn shows_refund_button(catalog: &Catalog, user: &Context) -> bool {
///     catalog.decide(&Request::new("shop.refund.issue", Operation::Select, user)).is_allowed()
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub(super) capability_id: &'a str,
    pub(super) operation: Operation,
    pub(super) context: &'a Context,
    pub(super) tier: AutonomyTier,
    pub(super) options: Options,
    pub(super) arguments: Option<&'a Arguments<'a>>,
    pub(super) facts: &'a [(&'a str, Fact)],
    pub(super) is_approved: bool,
    pub(super) idempotency_key: Option<&'a str>,
}

impl<'a> Request<'a> {
    /// A request with no arguments, facts, approval or idempotency key yet.
    #[inline]
    pub fn new(capability_id: &'a str, operation: Operation, context: &'a Context) -> Self {
        Self {
            capability_id,
            operation,
            context,
            tier: context.autonomy_tier(),
            options: Options::default(),
            arguments: None,
            facts: &[],
            is_approved: false,
            idempotency_key: None,
        }
    }

    /// Sets the arguments, which the decision validates.
    #[must_use]
    pub fn arguments(self, arguments: &'a Arguments<'a>) -> Self {
        Self { arguments: Some(arguments), ..self }
    }

    /// Sets the facts: a boolean one under the name of its rule, and a declared one under its own.
    /// A shared policy's have its id in front, as in `own_customers.customer`.
    #[must_use]
    pub fn facts(self, facts: &'a [(&'a str, Fact)]) -> Self {
        Self { facts, ..self }
    }

    /// Marks the request as approved, unless the id is blank.
    #[must_use]
    pub fn approved(self, approval_id: &str) -> Self {
        Self { is_approved: non_blank(approval_id).is_some(), ..self }
    }

    /// Sets the idempotency key. A blank one counts as none.
    #[must_use]
    pub fn idempotency_key(self, key: &'a str) -> Self {
        Self { idempotency_key: non_blank(key), ..self }
    }

    /// Sets which statuses are admitted.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn at_tier(self, tier: AutonomyTier) -> Self {
        Self { tier, ..self }
    }
}

/// Without the arguments and the facts.
impl fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("capability_id", &self.capability_id)
            .field("operation", &self.operation)
            .field("context", &self.context)
            .finish_non_exhaustive()
    }
}
