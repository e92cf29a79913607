//! LangChain, in JavaScript and in Python.

use serde_json::{Value, json};

use super::wire::{check_relayed_stop, entries, field, has_type};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

/// Where each model's integration puts its stop signal in `response_metadata`.
const STOP_KEYS: [&str; 6] =
    ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];

pub(super) static WIRE: Wire = Wire::new(read_call, find_calls, result);

fn read_call(call: Json<'_>) -> RawCall<'_> {
    let is_invalid = has_type(call, "invalid_tool_call") || call.get("error").is_some();
    RawCall::from_keys(Some(call), ["id", "name", "args"])
        .unless(is_invalid, "its arguments could not be read")
        .of_type(call, "tool_call")
}

/// Takes an `AIMessage`: flat, serialized with `"lc": 1`, or stored with its fields under `data`.
fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    let message = field(response, &["kwargs", "data"]).unwrap_or(response);
    field(message, &["content", "tool_calls"]).ok_or(Unusable::Lacks("`content` or `tool_calls`"))?;
    for metadata in [message.get("response_metadata"), message.get("additional_kwargs")] {
        STOP_KEYS.iter().try_for_each(|key| check_relayed_stop(field(metadata, &[key])))?;
    }
    // An unparsable call still needs its answer, so it is passed on to be refused.
    if entries(message.get("invalid_tool_calls")).any(|call| read_call(call).objection.is_none()) {
        return Err(Unusable::Stopped("`invalid_tool_calls`".to_owned()));
    }
    Ok(entries(message.get("tool_calls")).chain(entries(message.get("invalid_tool_calls"))).collect())
}

fn result(answer: &Answer<'_>) -> Value {
    let status = if answer.is_error { "error" } else { "success" };
    json!({ "type": "tool", "tool_call_id": answer.id_text(), "name": answer.name, "content": answer.payload.to_text(), "status": status })
}
