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
}

impl Asked {
    /// An id for this question, to mark as used when it is answered. It includes the time, because one call
    /// can be asked about more than once and each question takes one answer.
    pub fn id(&self) -> String {
        let nanos = self.at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
        format!("{}.{nanos}", self.pending.id())
    }
}

/// The data that a sealed state is tied to, so that it opens only for the same user and tenant, repeating the
/// same tool name and arguments.
fn binding(caller: &Context, request: &CallToolRequestParams) -> String {
    let mut bound = json!([caller.user_id(), caller.tenant_id(), request.name, request.arguments]);
    bound.sort_all_objects();
    bound.to_string()
}

pub fn seal(
    codec: &RequestStateCodec,
    asked: &Asked,
    caller: &Context,
    request: &CallToolRequestParams,
) -> Result<String, ErrorData> {
    // The client cannot alter a sealed state but can read it, so leave out the reasons that the host gave
    // with its facts.
    let readable = (asked.pending.clone().without_details(), asked.at);
    let binding = binding(caller, request);
    codec
        .seal_json_with(&readable, &SealOptions::new().associated_data(binding.as_bytes()))
        .map_err(|_| ErrorData::internal_error("the request state could not be sealed", None))
}

pub fn open(
    codec: &RequestStateCodec,
    sealed: &str,
    caller: &Context,
    request: &CallToolRequestParams,
) -> Result<Asked, ErrorData> {
    let opened = codec.open_json_with(sealed, binding(caller, request).as_bytes());
    opened.map(|(pending, at)| Asked { pending, at }).map_err(|_| {
        ErrorData::invalid_params(
            "`requestState` is not of this request by this user; make the call without it",
            None,
        )
    })
}
