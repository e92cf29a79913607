//! Anthropic's Messages API.

use std::collections::HashSet;

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::echo::{Echo, message_of, parse_arguments};
use super::members::{entries, field, has_blank_text, has_type, text_of};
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
    RawCall::from_keys(Some(block), ["id", "name", "input"]).of_type(block, "tool_use").in_namespace(
        text_of(block, "toolset_name"),
        "",
        "it calls a tool of the provider's own",
    )
}

/// The response's content blocks that still count. A `fallback` block means that a model declined, perhaps in the
/// middle of a call, and another took over. Before the last one, only text and the server's answered calls stand.
fn standing_blocks(response: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    let blocks = entries(response.get("content"));
    let fallback = blocks.clone().filter(|block| has_type(*block, "fallback")).last().map_or(0, Json::index);
    let results = blocks.clone().filter(|_| fallback > 0);
    let answered: HashSet<_> = results.map(|block| text_of(block, "tool_use_id")).collect();
    blocks.filter(move |block| match text_of(*block, "type") {
        "text" => !has_blank_text(*block),
        _ if block.index() > fallback => true,
        "server_tool_use" | "mcp_tool_use" => answered.contains(text_of(*block, "id")),
        kind => !matches!(kind, "tool_use" | "thinking" | "redacted_thinking" | "connector_text"),
    })
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    require_stop(field(response, &["stop_reason"]), "`stop_reason`", ANTHROPIC_ENDINGS)?;
    Ok(standing_blocks(response).filter(|block| has_type(*block, "tool_use")).collect())
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let mut blocks = echo.blocks(standing_blocks(response));
    blocks.iter_mut().for_each(|block| parse_arguments(block, "input"));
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
    if let Some(toolset) = answer.namespace {
        block["toolset_name"] = toolset.into();
    }
    if answer.is_error {
        block["is_error"] = true.into();
    }
    block
}
