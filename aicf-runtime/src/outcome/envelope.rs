//! What a result must say to be paired with its call.

use aicf_core::tables::Text;
use serde_json::Value;

use crate::{CallId, PendingCall};

/// What a result needs of the call that it answers.
#[derive(Clone)]
pub(crate) struct Envelope {
    pub call_id: Option<CallId>,
    pub tool_name: Text,
    /// A value of the provider's that the result must repeat. aicf never reads it.
    pub issuer: Option<Box<Value>>,
    /// A resumed call may have been answered when it became pending, and then cannot be answered again.
    pub is_resumed: bool,
}

impl Envelope {
    pub fn new(tool_name: Text) -> Self {
        Self { call_id: None, tool_name, issuer: None, is_resumed: false }
    }

    pub fn of_pending(pending: &PendingCall) -> Self {
        Self {
            call_id: pending.call_id().cloned(),
            tool_name: pending.0.tool_name.clone().into(),
            issuer: pending.0.issuer.clone(),
            is_resumed: pending.0.was_resumed,
        }
    }
}
