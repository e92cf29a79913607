//! The question that a decision answers.

use super::{Context, Options, given};
use crate::call::Arguments;
use crate::catalog::AutonomyTier;
use crate::named::named_enum;

named_enum! {
    /// What is to be done with a capability.
    pub enum Operation {
        /// Offer it to a model.
        Select = "select",
        /// Run a capability that prepares an action.
        Prepare = "prepare",
        /// Run a capability that commits an action.
        Commit = "commit",
        /// Run a capability that does neither, such as a read.
        Invoke = "invoke",
    }
}

/// What the host knows about one rule: true, false, or unknown.
///
/// ```
/// use aicf_runtime::Fact;
///
/// let plain: Fact = false.into();
/// let explained = Fact::from(true).because("Chargeback 81 is open.");
/// assert_ne!(plain, explained);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub(super) value: Option<bool>,
    pub(super) reason: Option<String>,
}

impl Fact {
    /// The host cannot tell, so the rule's `missing_behavior` decides.
    pub const UNKNOWN: Self = Self { value: None, reason: None };

    /// Adds a reason for the host's logs and for reviewers. It never reaches a model.
    #[must_use]
    pub fn because(self, reason: impl Into<String>) -> Self {
        Self { reason: given(reason.into()), ..self }
    }
}

impl From<bool> for Fact {
    fn from(value: bool) -> Self {
        Self { value: Some(value), reason: None }
    }
}

/// A request for a decision alone. It runs nothing and binds no approval to a call; dispatching does.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub(super) capability_id: &'a str,
    pub(super) operation: Operation,
    pub(super) context: &'a Context,
    pub(super) tier: AutonomyTier,
    pub(super) options: Options,
    pub(super) arguments: Option<&'a Arguments<'a>>,
    pub(super) are_arguments_valid: bool,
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
            are_arguments_valid: false,
            facts: &[],
            is_approved: false,
            idempotency_key: None,
        }
    }

    /// Sets the arguments, which the decision validates.
    #[must_use]
    pub fn arguments(self, arguments: &'a Arguments<'a>) -> Self {
        Self { arguments: Some(arguments), are_arguments_valid: false, ..self }
    }

    /// Sets the facts, each under the name of its rule.
    #[must_use]
    pub fn facts(self, facts: &'a [(&'a str, Fact)]) -> Self {
        Self { facts, ..self }
    }

    /// Marks the request as approved, unless the id is blank.
    #[must_use]
    pub fn approved(self, approval_id: &str) -> Self {
        Self { is_approved: given(approval_id).is_some(), ..self }
    }

    /// Sets the idempotency key. A blank one counts as none.
    #[must_use]
    pub fn idempotency_key(self, key: &'a str) -> Self {
        Self { idempotency_key: given(key), ..self }
    }

    /// Sets which statuses are admitted.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn at_tier(self, tier: AutonomyTier) -> Self {
        Self { tier, ..self }
    }

    /// Sets arguments that have already passed the input schema.
    pub(crate) fn valid_arguments(self, arguments: &'a Arguments<'a>) -> Self {
        Self { arguments: Some(arguments), are_arguments_valid: true, ..self }
    }
}
