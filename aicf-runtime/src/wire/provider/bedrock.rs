//! Amazon Bedrock's Converse API.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::echo::{Echo, message_of, parse_arguments};
use super::members::{entries, field, has_blank_text, has_type};
use super::stop::{BEDROCK_ENDINGS, require_stop};
use super::{CacheMark, RawCall, Shapes, Unusable};

pub(super) static SHAPES: Shapes = Shapes {
    media_part,
    carry: |results| message_of("user", "content", results),
    message: |text| Some(json!({ "role": "user", "content": [{ "text": text }] })),
    force: |name| Some(json!({ "tool": { "name": name } })),
    cache_mark: Some(CacheMark::Entry(|ttl| match ttl {
        Some(ttl) => json!({ "cachePoint": { "type": "default", "ttl": ttl } }),
        None => json!({ "cachePoint": { "type": "default" } }),
    })),
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn read_call(block: Json<'_>) -> RawCall<'_> {
    let call = block.get("toolUse").unwrap_or(block);
    RawCall::from_keys(Some(call), ["toolUseId", "name", "input"]).of_type(call, "tool_use")
}

fn blocks(response: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    entries(field(field(response.get("output"), &["message"]), &["content"]))
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    require_stop(field(response, &["stopReason"]), "`stopReason`", BEDROCK_ENDINGS)?;
    Ok(blocks(response)
        .filter(|block| field(*block, &["toolUse"]).is_some_and(|call| !has_type(call, "server_tool_use")))
        .collect())
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let mut blocks = echo.blocks(blocks(response).filter(|block| !has_blank_text(*block)));
    blocks
        .iter_mut()
        .filter_map(|block| block.get_mut("toolUse"))
        .for_each(|call| parse_arguments(call, "input"));
    message_of("assistant", "content", blocks)
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    if let Some(format) = media.common_image_format() {
        return Some(json!({ "image": { "format": format, "source": { "bytes": media.base64 } } }));
    }
    let format = media.document_format()?;
    Some(json!({ "document": { "format": format, "name": media.name, "source": { "bytes": media.base64 } } }))
}

/// The `toolResult` block. Its optional `status` is left out, because some models refuse that member.
fn result(mut answer: Answer<'_>) -> Value {
    let mut block = json!({ "toolResult": { "toolUseId": answer.id_text() } });
    // Text fits any output, while `json` takes only objects.
    block["toolResult"]["content"] = answer.take_parts(|text| Value::from_iter([("text", text)]));
    block
}
