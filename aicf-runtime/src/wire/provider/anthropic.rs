//! Anthropic's Messages API.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::echo::{Echo, message_of, parse_input};
use super::members::{entries, field, has_type};
use super::stop::{ANTHROPIC_ENDINGS, reject_error, require_stop};
use super::{CacheMark, RawCall, Shapes, Unusable};

pub(super) static SHAPES: Shapes = Shapes {
    media_part,
    carry: |results| message_of("user", "content", results),
    force: |name| Some(json!({ "type": "tool", "name": name })),
    cache_mark: Some(CacheMark::Member("cache_control", |ttl| match ttl {
        Some(ttl) => json!({ "type": "ephemeral", "ttl": ttl }),
        None => json!({ "type": "ephemeral" }),
    })),
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn read_call(block: Json<'_>) -> RawCall<'_> {
    RawCall::from_keys(Some(block), ["id", "name", "input"]).of_type(block, "tool_use")
}

/// The response's content blocks, without the calls that come before the last `fallback` block. That block
/// means that a model declined, perhaps in the middle of a call, and another model took over.
fn standing_blocks(response: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    let blocks = entries(response.get("content"));
    let fallback = blocks.clone().filter(|block| has_type(*block, "fallback")).last().map_or(0, Json::index);
    blocks.filter(move |block| block.index() > fallback || !has_type(*block, "tool_use"))
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    require_stop(field(response, &["stop_reason"]), "`stop_reason`", ANTHROPIC_ENDINGS)?;
    Ok(standing_blocks(response).filter(|block| has_type(*block, "tool_use")).collect())
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let mut blocks: Vec<_> = standing_blocks(response).map(|block| echo.block(block)).collect();
    blocks.iter_mut().for_each(parse_input);
    message_of("assistant", "content", blocks)
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    let kind = match media.common_image_format() {
        Some(_) => "image",
        None if media.document_format() == Some("pdf") => "document",
        None => return None,
    };
    Some(
        json!({ "type": kind, "source": { "type": "base64", "media_type": media.media_type, "data": media.base64 } }),
    )
}

fn result(mut answer: Answer<'_>) -> Value {
    let mut block = json!({ "type": "tool_result", "tool_use_id": answer.id_text() });
    block["content"] = answer.take_content(text_part);
    if answer.is_error {
        block["is_error"] = true.into();
    }
    block
}
