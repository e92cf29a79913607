//! OpenAI's Responses API.

use std::collections::HashSet;

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::echo::Echo;
use super::members::{entries, field, has_type, text_of};
use super::raw_call::TOOL_SEARCH;
use super::stop::{RESPONSES_ENDINGS, reject_error, require_stop};
use super::{RawCall, Shapes, Unusable};

pub(super) static SHAPES: Shapes = Shapes {
    max_tools: Some(128),
    strict_writes_nulls: true,
    media_part,
    force: |name| Some(function_named(name)),
    allow: |names| {
        let tools: Vec<_> = names.iter().map(|name| function_named(name)).collect();
        Some(json!({ "type": "allowed_tools", "mode": "auto", "tools": tools }))
    },
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn function_named(name: &str) -> Value {
    json!({ "type": "function", "name": name })
}

/// The item's `status`, if that shows the item to be unfinished. A call to a built-in tool such as `shell`
/// may be `in_progress` in a complete response, because it is waiting for the host to run it.
fn unfinished_status(item: Json<'_>) -> Option<Json<'_>> {
    let may_wait = built_in(item).is_some() && !is_search(item);
    let is_whole = |status: &str| status == "completed" || may_wait && status == "in_progress";
    field(item, &["status"]).filter(|status| !is_whole(status.text()))
}

/// The name of the tool, if `item` is a call of a kind that a host runs.
pub(crate) fn called_tool(item: Json<'_>) -> Option<&str> {
    let is_named = has_type(item, "function_call") || has_type(item, "custom_tool_call");
    if is_named { Some(text_of(item, "name")) } else { built_in(item) }
}

fn is_search(item: Json<'_>) -> bool {
    has_type(item, "tool_search_call") && text_of(item, "execution") == "client"
}

/// The built-in OpenAI tool that `item` calls, such as `shell` for a `shell_call`. It is `None` unless the
/// host has to run that tool.
fn built_in(item: Json<'_>) -> Option<&'static str> {
    let kind = text_of(item, "type").strip_suffix("_call")?;
    if is_search(item) {
        return Some(TOOL_SEARCH);
    }
    if text_of(field(item, &["environment"]), "type").starts_with("container") {
        return None;
    }
    ["shell", "local_shell", "apply_patch", "computer"].into_iter().find(|known| *known == kind)
}

fn read_call(item: Json<'_>) -> RawCall<'_> {
    let call = RawCall::from_keys(Some(item), ["call_id", "name", "arguments"]);
    // aicf puts its tools in no namespace. But for a tool sent with `defer_loading`, the API reports the
    // tool's own name as the namespace, so such a call is still aicf's.
    let ours = text_of(item, "name");
    let built_in = built_in(item);
    let arguments = built_in.and(field(item, &["action", "actions", "operation"])).or(call.arguments);
    RawCall { issuer: field(item, &["caller"]), built_in, arguments, ..call }
        .of_type(item, "function_call")
        .foreign_if(has_type(item, "custom_tool_call"), "it calls a custom tool")
        .foreign_if(built_in.is_some(), "it calls a tool of the provider's own")
        .in_namespace(text_of(item, "namespace"), ours, "it calls a tool of another namespace")
        .unless(unfinished_status(item).is_some(), "it is not complete")
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    if let Some(reason) = field(field(response, &["incomplete_details"]), &["reason"]) {
        return Err(Unusable::stopped(reason));
    }
    require_stop(field(response, &["status"]), "`status`", RESPONSES_ENDINGS)?;
    let items = entries(response.get("output"));
    // OpenAI can run a shell call itself. The response then has the call's output too, and the host must not
    // run the call again.
    let outputs = items.clone().filter(|item| text_of(*item, "type").ends_with("_call_output"));
    let answered: HashSet<_> = outputs.map(|output| text_of(output, "call_id")).collect();
    let has_run = |item| built_in(item).is_some() && answered.contains(text_of(item, "call_id"));
    let calls: Vec<_> = items.filter(|item| called_tool(*item).is_some() && !has_run(*item)).collect();
    match calls.iter().find_map(|call| unfinished_status(*call)) {
        Some(status) => Err(Unusable::stopped(status)),
        None => Ok(calls),
    }
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    echo.blocks(entries(response.get("output")))
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    if media.common_image_format().is_some() {
        return Some(json!({ "type": "input_image", "image_url": media.data_url() }));
    }
    if matches!(media.media_type.strip_prefix("audio/"), Some("wav" | "mpeg" | "mp4" | "webm" | "ogg")) {
        return Some(json!({ "type": "input_audio", "audio_url": media.data_url() }));
    }
    let filename = format!("{}.{}", media.name, media.document_format()?);
    Some(json!({ "type": "input_file", "filename": filename, "file_data": media.data_url() }))
}

fn result(mut answer: Answer<'_>) -> Value {
    let mut item = json!({ "type": "function_call_output", "call_id": answer.id_text() });
    item["output"] = answer.take_content(|text| json!({ "type": "input_text", "text": text }));
    if let Some(issuer) = answer.issuer {
        item["caller"] = issuer.clone();
    }
    item
}
