//! A pending call as `requestState`, which comes back through the client and so is not trusted.

use std::time::SystemTime;

use aicf_runtime::{Context, PendingCall};
use rmcp::ErrorData;
use rmcp::model::{CallToolRequestParams, RequestStateCodec, SealOptions};
use serde_json::json;

/// A pending call that its requester has been asked about.
pub struct Asked {
    pub pending: PendingCall,
    pub at: SystemTime,
    /// Whether the call was in the inbox before this request repeated it.
    pub was_waiting: bool,
}

impl Asked {
    /// An id for this question, to mark as used when it is answered. It includes the time, because one call
    /// can be asked about more than once and each question takes one answer.
    pub fn id(&self) -> String {
        let nanos = self.at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
        format!("{}.{nanos}", self.pending.id())
    }
}

/// What the server's key gives: the codec that signs a state, and the secret that conceals the facts in it.
pub struct Keys {
    pub codec: RequestStateCodec,
    pub secret: String,
}

/// The data that a sealed state is tied to, so that it opens only for the same user and tenant, repeating the
/// same tool name and arguments.
fn binding(caller: &Context, request: &CallToolRequestParams) -> String {
    let mut bound = json!([caller.user_id(), caller.tenant_id(), request.name, request.arguments]);
    bound.sort_all_objects();
    bound.to_string()
}

pub fn seal(
    Keys { codec, secret }: &Keys,
    asked: &Asked,
    caller: &Context,
    request: &CallToolRequestParams,
) -> Result<String, ErrorData> {
    // The client cannot alter a sealed state but can read it, so leave out the facts and the host's reasons.
    let readable = (asked.pending.clone().concealed(secret), asked.at, asked.was_waiting);
    let binding = binding(caller, request);
    codec
        .seal_json_with(&readable, &SealOptions::new().associated_data(binding.as_bytes()))
        .map_err(|_| ErrorData::internal_error("the request state could not be sealed", None))
}

pub fn open(
    Keys { codec, secret }: &Keys,
    sealed: &str,
    caller: &Context,
    request: &CallToolRequestParams,
) -> Result<Asked, ErrorData> {
    let opened = codec.open_json_with(sealed, binding(caller, request).as_bytes());
    opened
        .map(|(pending, at, was_waiting): (PendingCall, _, _)| Asked {
            pending: pending.with_secret(secret),
            at,
            was_waiting,
        })
        .map_err(|_| {
            ErrorData::invalid_params(
                "`requestState` is not of this request by this user; make the call without it",
                None,
            )
        })
}
