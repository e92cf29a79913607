//! The question that a decision answers.

use aicf_core::tables::Operation;
use aicf_core::text::{named_enum, non_blank};

use crate::arguments::Arguments;
use crate::context::{Context, Fact, Options};
use crate::debug_fields::debug_fields;

named_enum! {
    /// Who made a call. This selects the autonomy tier at which the call is decided, and only a model is
    /// denied restricted capabilities.
    pub enum Caller {
        Model = "model",
        Application = "application",
    }
}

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
    pub(super) caller: Caller,
    pub(super) options: Options,
    pub(super) arguments: Option<&'a Arguments<'a>>,
    pub(super) facts: &'a [(&'a str, Fact)],
    pub(super) is_approved: bool,
    pub(super) is_switched_off: bool,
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
            caller: Caller::Application,
            options: Options::default(),
            arguments: None,
            facts: &[],
            is_approved: false,
            is_switched_off: false,
            idempotency_key: None,
        }
    }

    /// Sets the arguments, which the decision validates.
    #[must_use]
    pub fn arguments(self, arguments: &'a Arguments<'a>) -> Self {
        Self { arguments: Some(arguments), ..self }
    }

    /// Sets the facts. A boolean fact has the name of its rule, and a fact declared with a schema has its
    /// declared name. A shared policy's facts are prefixed with the policy's id, as in
    /// `own_customers.customer`.
    #[must_use]
    #[inline]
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
    #[inline]
    pub fn idempotency_key(self, key: &'a str) -> Self {
        Self { idempotency_key: non_blank(key), ..self }
    }

    /// Sets the options, such as whether a draft or deprecated capability may be used.
    #[must_use]
    #[inline]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    #[inline]
    pub(crate) fn by(self, caller: Caller) -> Self {
        Self { caller, ..self }
    }

    #[inline]
    pub(crate) fn switched_off(self, is_switched_off: bool) -> Self {
        Self { is_switched_off, ..self }
    }
}

// `Debug` leaves out the arguments and the facts.
debug_fields!(Request<'_>, |request| {
    capability_id: request.capability_id,
    operation: request.operation,
    context: request.context,
});
