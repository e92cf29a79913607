//! One line of the audit log.

use aicf_core::tables::Operation;
use aicf_core::text::named_enum;
use serde_json::Value;

use crate::call_id::CallId;
use crate::policy::ReasonCode;
use crate::serde_object::serialize_fields;

named_enum! {
    /// How the call of an [`Event`] ended.
    #[non_exhaustive]
    pub enum EventOutcome {
        Completed = "completed",
        Pending = "pending",
        /// By the policy, or by a reviewer.
        Denied = "denied",
        Refused = "refused",
        /// The handler returned an error, or panicked.
        Failed = "failed",
        InvalidOutput = "invalid_output",
        /// The dispatch was dropped midway, so the handler may have done all, part or none of its work.
        Dropped = "dropped",
    }
}

/// What the audit log should hold of one call. It serializes in camel case, without the keys that have
/// no value, and holds no more of the input and output than the manifest's log levels allow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The capability, unless the call named none of the bundle's.
    pub capability_id: Option<String>,
    /// Its version.
    pub version: Option<String>,
    /// The operation that was decided: prepare, commit or invoke.
    pub operation: Option<Operation>,
    /// How it ended.
    pub outcome: EventOutcome,
    /// Who asked.
    pub user_id: Option<String>,
    /// Their tenant.
    pub tenant_id: Option<String>,
    /// Their conversation.
    pub conversation_id: Option<String>,
    /// The provider's id of the call.
    pub call_id: Option<CallId>,
    /// Its id as a pending call, which ties the events of one call together.
    pub pending_id: Option<String>,
    /// Who approved it, or who rejected it.
    pub reviewers: Vec<String>,
    /// Whether a reviewer changed the arguments.
    pub amended: bool,
    /// The names of the rules that denied the call, or else of those that require or required its approval.
    pub rules: Vec<String>,
    /// The codes of its decision's reasons.
    pub reasons: Vec<ReasonCode>,
    /// The idempotency key. One that aicf derived is a hash of arguments, so `log_inputs: none` omits it.
    pub idempotency_key: Option<String>,
    /// The arguments, at the level of `log_inputs`. A refused call has none.
    pub input: Option<Value>,
    /// A valid output, at the level of `log_outputs`.
    pub output: Option<Value>,
}

serialize_fields!(Event {
    capability_id: "capabilityId"; unless Option::is_none,
    version: "version"; unless Option::is_none,
    operation: "operation"; unless Option::is_none,
    outcome: "outcome",
    user_id: "userId"; unless Option::is_none,
    tenant_id: "tenantId"; unless Option::is_none,
    conversation_id: "conversationId"; unless Option::is_none,
    call_id: "callId"; unless Option::is_none,
    pending_id: "pendingId"; unless Option::is_none,
    reviewers: "reviewers"; unless Vec::is_empty,
    amended: "amended",
    rules: "rules"; unless Vec::is_empty,
    reasons: "reasons"; unless Vec::is_empty,
    idempotency_key: "idempotencyKey"; unless Option::is_none,
    input: "input"; unless Option::is_none,
    output: "output"; unless Option::is_none,
});

/// Gets one [`Event`] for every call on every path. A closure is one; see
/// [`Catalog::set_observer`](crate::Catalog::set_observer).
///
/// ```
/// use aicf_runtime::{Catalog, Event, ObserverAlreadySet, serde_json::json};
///
/// fn log_as_json(catalog: &Catalog) -> Result<(), ObserverAlreadySet> {
///     catalog.set_observer(|event: &Event| println!("{}", json!(event)))
/// }
/// ```
pub trait Observer: Send + Sync + 'static {
    /// It is called as the call ends, on that call's thread, so hand slow work to a channel.
    fn observe(&self, event: &Event);
}

impl<F: Fn(&Event) + Send + Sync + 'static> Observer for F {
    fn observe(&self, event: &Event) {
        self(event);
    }
}
