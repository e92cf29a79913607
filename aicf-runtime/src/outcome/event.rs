//! One line of the audit log.

use serde::Serialize;
use serde_json::Value;

use crate::policy::ReasonCode;
use crate::provider::CallId;
use crate::tables::Operation;
use crate::text::named_enum;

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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
    /// The capability, unless the call named none of the bundle's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capability_id: Option<String>,
    /// Its version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// What the call was decided as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation: Option<Operation>,
    /// How it ended.
    pub outcome: EventOutcome,
    /// Who asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_id: Option<String>,
    /// Their tenant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tenant_id: Option<String>,
    /// Their conversation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation_id: Option<String>,
    /// The provider's id of the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<CallId>,
    /// Its id as a pending call, which ties the events of one call together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending_id: Option<String>,
    /// Who approved it, or who rejected it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reviewers: Vec<String>,
    /// Whether a reviewer changed the arguments.
    pub amended: bool,
    /// The rules that denied it, or else those that hold or held it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// The codes of its decision's reasons.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<ReasonCode>,
    /// Its key. A derived one is a hash of arguments, so it is left out at `log_inputs: none`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idempotency_key: Option<String>,
    /// The arguments, at the level of `log_inputs`. A refused call has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Value>,
    /// A valid output, at the level of `log_outputs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Value>,
}

/// Gets one [`Event`] for every call on every path. A closure is one; see
/// [`Catalog::set_observer`](crate::Catalog::set_observer).
pub trait Observer: Send + Sync + 'static {
    /// It is called as the call ends, on that call's thread, so hand slow work to a channel.
    fn observe(&self, event: &Event);
}

impl<F: Fn(&Event) + Send + Sync + 'static> Observer for F {
    fn observe(&self, event: &Event) {
        self(event);
    }
}
