//! OpenAI's Responses API.

use serde_json::{Value, json};

use super::wire::{entries, field, has_type, reject_error, require_stop};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire =
    Wire { max_tools: Some(128), strict_writes_nulls: true, ..Wire::new(read_call, find_calls, result) };

fn unfinished_status(item: Json<'_>) -> Option<Json<'_>> {
    field(item, &["status"]).filter(|status| status.text() != "completed")
}

fn read_call(item: Json<'_>) -> RawCall<'_> {
    let call = RawCall::from_keys(Some(item), ["call_id", "name", "arguments"]);
    call.of_type(item, "function_call").unless(unfinished_status(item).is_some(), "it is not complete")
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    if let Some(reason) = field(field(response, &["incomplete_details"]), &["reason"]) {
        return Err(Unusable::stopped(reason));
    }
    require_stop(field(response, &["status"]), "`status`", &["completed"])?;
    let calls: Vec<_> =
        entries(response.get("output")).filter(|item| has_type(*item, "function_call")).collect();
    match calls.iter().find_map(|call| unfinished_status(*call)) {
        Some(status) => Err(Unusable::stopped(status)),
        None => Ok(calls),
    }
}

fn result(answer: &Answer<'_>) -> Value {
    json!({ "type": "function_call_output", "call_id": answer.id_text(), "output": answer.payload.to_text() })
}
