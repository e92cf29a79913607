//! Vercel's AI SDK.

use serde_json::{Value, json};

use super::wire::{check_relayed_stop, entries, field, has_type, is_true};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire = Wire {
    keys_tools_by_name: true,
    turn: |results| vec![json!({ "role": "tool", "content": results })],
    ..Wire::new(read_call, find_calls, result)
};

fn read_call(part: Json<'_>) -> RawCall<'_> {
    let call = RawCall::from_keys(Some(part), ["toolCallId", "toolName", "input"]);
    RawCall { arguments: field(part, &["input", "args"]), ..call }
        .of_type(part, "tool-call")
        .unless(is_true(part, "invalid"), "its arguments could not be read")
        .unless(is_true(part, "providerExecuted"), "the provider has already run it")
}

/// Takes an assistant message, or the result of `generateText` or of one of its steps.
fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    // Serializing a result drops its getters, and leaves only `steps`.
    let response = entries(response.get("steps")).last().unwrap_or(response);
    let reason = field(response, &["finishReason"]);
    check_relayed_stop(field(reason, &["unified"]).or(reason))?;
    let calls = match field(response, &["toolCalls"]) {
        Some(calls) => calls.items().collect::<Vec<_>>(),
        None => field(response, &["content"])
            .ok_or(Unusable::Lacks("`toolCalls` or `content`"))?
            .items()
            .filter(|part| has_type(*part, "tool-call"))
            .collect(),
    };
    Ok(calls.into_iter().filter(|call| !is_true(*call, "providerExecuted")).collect())
}

fn result(answer: &Answer<'_>) -> Value {
    let kind = if answer.is_error { "error-json" } else { "json" };
    json!({ "type": "tool-result", "toolCallId": answer.id_text(), "toolName": answer.name, "output": { "type": kind, "value": answer.payload } })
}
