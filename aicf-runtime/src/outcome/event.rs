//! One line of the audit log.

use std::time::{Duration, SystemTime};

use aicf_core::tables::Operation;
use aicf_core::text::named_enum;
use serde_json::Value;

use crate::call_id::CallId;
use crate::expression::rfc_3339;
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
        /// A reviewer changed the arguments, and a new call took its place.
        Amended = "amended",
        /// Nobody answered before its deadline.
        Expired = "expired",
        /// Only the journal has this and the next two: a reviewer's approval was counted.
        Approved = "approved",
        /// The handler is about to run.
        Started = "started",
        /// An operator has said whether a call with an unknown outcome ran.
        Settled = "settled",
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
    /// The idempotency key. A derived key is a hash of the key fields, so it is there only if `input` shows all of
    /// those.
    pub idempotency_key: Option<String>,
    /// The arguments, at the level of `log_inputs`. A refused call has none.
    pub input: Option<Value>,
    /// A valid output, at the level of `log_outputs`.
    pub output: Option<Value>,
    /// When the call ended, by the host's [`Clock`](crate::Clock) if the bundle has one.
    pub at: SystemTime,
    /// How long it took.
    pub duration: Duration,
    /// A digest of all that decides the capability's calls. `aicf inspect --format json` has the same.
    pub policy: Option<String>,
    /// The declared facts that were there, by name, at the level of `log_inputs`.
    pub facts: Option<Value>,
    /// The rules that could not be evaluated.
    pub undecided: Vec<String>,
    /// Where the arguments or the output are invalid, with `*` for a name that the schema does not declare.
    pub pointers: Vec<String>,
    /// The shadow rules that would have acted.
    pub shadow: Vec<ShadowVerdict>,
    /// The ids of the grants that met its needs.
    pub grants: Vec<String>,
    /// For the outcome `settled`, whether the operator found that the call ran.
    pub ran: Option<bool>,
}

/// What a rule with `mode: shadow` would have done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShadowVerdict {
    /// The rule's name.
    pub rule: String,
    /// Whether it would have held the call for approval, rather than denied it. It serializes as `effect`.
    pub would_hold: bool,
    /// Whether that is because it could not be evaluated.
    pub undecided: bool,
}

serialize_fields!(ShadowVerdict { rule: "rule", would_hold: "effect" => effect_name, undecided: "undecided" });

fn effect_name(would_hold: &bool) -> &'static str {
    if *would_hold { "hold" } else { "deny" }
}

fn milliseconds(duration: &Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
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
    at: "at" => rfc_3339,
    duration: "durationMs" => milliseconds,
    policy: "policy"; unless Option::is_none,
    facts: "facts"; unless Option::is_none,
    undecided: "undecided"; unless Vec::is_empty,
    pointers: "pointers"; unless Vec::is_empty,
    shadow: "shadow"; unless Vec::is_empty,
    grants: "grants"; unless Vec::is_empty,
    ran: "ran"; unless Option::is_none,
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
