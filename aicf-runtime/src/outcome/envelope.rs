//! What a result must say to be paired with its call.

use aicf_core::tables::Text;
use serde_json::Value;

use crate::{CallId, PendingCall};

/// The details of a call that its result must repeat, so that the provider can pair the two.
#[derive(Clone)]
pub(crate) struct Envelope {
    pub call_id: Option<CallId>,
    pub tool_name: Text,
    /// Opaque data that the provider sent with the call and expects back in its result. aicf never reads it.
    pub issuer: Option<Box<Value>>,
    /// Whether the call was resumed after approval. The model may already have got a result for it, saying
    /// that it waits, and a call cannot have a second result.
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
