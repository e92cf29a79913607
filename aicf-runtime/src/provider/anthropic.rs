//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::wire::{entries, field, has_type, reject_error, require_stop};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire = Wire {
    turn: |results| vec![json!({ "role": "user", "content": results })],
    ..Wire::new(read_call, find_calls, result)
};

fn read_call(block: Json<'_>) -> RawCall<'_> {
    RawCall::from_keys(Some(block), ["id", "name", "input"]).of_type(block, "tool_use")
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    require_stop(
        field(response, &["stop_reason"]),
        "`stop_reason`",
        &["tool_use", "end_turn", "stop_sequence", "pause_turn"],
    )?;
    Ok(entries(response.get("content")).filter(|block| has_type(*block, "tool_use")).collect())
}

fn result(answer: &Answer<'_>) -> Value {
    let mut block = json!({ "type": "tool_result", "tool_use_id": answer.id_text(), "content": answer.payload.to_text() });
    if answer.is_error {
        block["is_error"] = true.into();
    }
    block
}
