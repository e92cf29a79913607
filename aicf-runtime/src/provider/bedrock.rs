//! Amazon Bedrock's Converse API.

use serde_json::{Value, json};

use super::wire::{entries, field, has_type, require_stop};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire = Wire {
    turn: |results| vec![json!({ "role": "user", "content": results })],
    message: |text| Some(json!({ "role": "user", "content": [{ "text": text }] })),
    ..Wire::new(read_call, find_calls, result)
};

fn read_call(block: Json<'_>) -> RawCall<'_> {
    let call = block.get("toolUse").unwrap_or(block);
    RawCall::from_keys(Some(call), ["toolUseId", "name", "input"]).of_type(call, "tool_use")
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    require_stop(
        field(response, &["stopReason"]),
        "`stopReason`",
        &["tool_use", "end_turn", "stop_sequence"],
    )?;
    let content = field(field(response.get("output"), &["message"]), &["content"]);
    Ok(entries(content)
        .filter(|block| field(*block, &["toolUse"]).is_some_and(|call| !has_type(call, "server_tool_use")))
        .collect())
}

fn result(answer: &Answer<'_>) -> Value {
    // Text fits any output, while `json` takes only objects.
    let mut block = json!({ "toolResult": { "toolUseId": answer.id_text(), "content": [{ "text": answer.payload.to_text() }] } });
    if answer.is_error {
        block["toolResult"]["status"] = "error".into();
    }
    block
}
