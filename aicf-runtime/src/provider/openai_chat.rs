//! OpenAI's Chat Completions API.

use serde_json::{Value, json};

use super::wire::{entries, field, reject_error, require_stop};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire =
    Wire { max_tools: Some(128), strict_writes_nulls: true, ..Wire::new(read_call, find_calls, result) };

pub(super) fn read_call(call: Json<'_>) -> RawCall<'_> {
    let function = RawCall::from_keys(call.get("function"), ["id", "name", "arguments"]);
    RawCall { id: field(call, &["id"]), ..function }.of_type(call, "function")
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    let choice = entries(response.get("choices")).next();
    // A named `tool_choice` ends with `stop`.
    require_stop(field(choice, &["finish_reason"]), "`choices[0].finish_reason`", &["tool_calls", "stop"])?;
    // Custom tools are the host's own, declared beside these.
    let is_custom = |call: &Json<'_>| field(*call, &["type"]).is_some_and(|kind| kind.text() == "custom");
    Ok(entries(field(field(choice, &["message"]), &["tool_calls"])).filter(|call| !is_custom(call)).collect())
}

fn result(answer: &Answer<'_>) -> Value {
    json!({ "role": "tool", "tool_call_id": answer.id_text(), "content": answer.payload.to_text() })
}
