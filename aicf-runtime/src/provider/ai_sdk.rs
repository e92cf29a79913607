//! Vercel's AI SDK.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::echo::{Echo, message_of};
use super::members::{entries, field, has_type, is_true, text_of};
use super::stop::check_relayed_stop;
use super::{RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire = Wire {
    keys_tools_by_name: true,
    media_part,
    carry: |results| message_of("tool", "content", results),
    force: |name| Some(json!({ "type": "tool", "toolName": name })),
    ..Wire::new(read_call, find_calls, turn, result)
};

fn read_call(part: Json<'_>) -> RawCall<'_> {
    let call = RawCall::from_keys(Some(part), ["toolCallId", "toolName", "input"]);
    RawCall { arguments: field(part, &["input", "args"]), ..call }
        .of_type(part, "tool-call")
        .unless(is_true(part, &["invalid"]), "its arguments could not be read")
        .unless(is_true(part, &["providerExecuted"]), "the provider has already run it")
}

/// Takes an assistant message, or the result of `generateText` or of one of its steps.
fn last_step(response: Json<'_>) -> Json<'_> {
    // Serializing a result drops its getters, and leaves only `steps`.
    entries(response.get("steps")).last().unwrap_or(response)
}

/// An entry of `toolResults` is one even with no `type`.
fn is_result(step: Json<'_>, part: Json<'_>) -> bool {
    let is_listed =
        step.get("toolResults").is_some_and(|list| (list.index()..list.end()).contains(&part.index()));
    is_listed || has_type(part, "tool-result") || has_type(part, "tool-error")
}

/// The step's `content`, and the calls and results that only its other lists have.
fn parts(step: Json<'_>) -> Vec<Json<'_>> {
    let mut parts: Vec<_> = entries(step.get("content")).collect();
    if !parts.iter().any(|part| has_type(*part, "tool-call")) {
        parts.extend(entries(step.get("toolCalls")));
    }
    if !parts.iter().any(|part| is_result(step, *part)) {
        parts.extend(entries(step.get("toolResults")));
    }
    parts
}

/// The SDK answers a call that it cannot read with an error of its own, and that is no result of a tool.
fn answered_ids<'a>(step: Json<'_>, parts: &[Json<'a>]) -> HashSet<&'a str> {
    let id = |part: &Json<'a>| text_of(*part, "toolCallId");
    let invalid: HashSet<_> = parts.iter().filter(|part| is_true(**part, &["invalid"])).map(id).collect();
    parts.iter().filter(|part| is_result(step, **part)).map(id).filter(|id| !invalid.contains(id)).collect()
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    let step = last_step(response);
    let reason = field(step, &["finishReason"]);
    check_relayed_stop(field(reason, &["unified"]).or(reason))?;
    field(step, &["toolCalls", "content"]).ok_or(Unusable::Lacks("`toolCalls` or `content`"))?;
    let mut parts = parts(step);
    let answered = answered_ids(step, &parts);
    parts.retain(|part| {
        let is_call =
            has_type(*part, "tool-call") || field(*part, &["type"]).is_none() && !is_result(step, *part);
        is_call && !is_true(*part, &["providerExecuted"]) && !answered.contains(text_of(*part, "toolCallId"))
    });
    Ok(parts)
}

/// An assistant message, and a tool message with the results that the step already has.
fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let step = last_step(response);
    let parts = parts(step);
    let answered = answered_ids(step, &parts);
    let (mut said, mut results) = (Vec::new(), Vec::new());
    if !step.get("content").is_some_and(Json::is_array) {
        let text = field(step, &["content", "text"]).map(Json::text).filter(|text| !text.is_empty());
        said.extend(text.map(|text| text_part(text.to_owned())));
    }
    for part in parts.into_iter().filter(|part| !has_type(*part, "source")) {
        let Value::Object(mut copy) = echo.copy(part) else { continue };
        // Signatures come as metadata, and go back as options.
        if let Some(metadata) = copy.remove("providerMetadata") {
            copy.insert("providerOptions".to_owned(), metadata);
        }
        let is_message_part = field(step, &["role"]).is_some();
        if is_result(step, part) && !is_message_part {
            let (kind, key) =
                if has_type(part, "tool-error") { ("error-json", "error") } else { ("json", "output") };
            let output = json!({ "type": kind, "value": copy.remove(key) });
            copy.remove("input");
            copy.extend([("type".to_owned(), "tool-result".into()), ("output".to_owned(), output)]);
        }
        if !is_result(step, part) || is_message_part || is_true(part, &["providerExecuted"]) {
            said.push(copy.into());
        } else if answered.contains(text_of(part, "toolCallId")) {
            results.push(copy.into());
        }
    }
    [message_of("assistant", "content", said), message_of("tool", "content", results)].concat()
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    Some(
        json!({ "type": "file", "mediaType": media.media_type, "data": { "type": "data", "data": media.base64 } }),
    )
}

fn result(mut answer: Answer<'_>) -> Value {
    let (kind, value) = match answer.media_parts[..] {
        [] if answer.is_error => ("error-json", answer.payload.to_value()),
        [] => ("json", answer.payload.to_value()),
        _ => ("content", answer.take_parts(text_part)),
    };
    let mut part = json!({ "type": "tool-result", "toolCallId": answer.id_text(), "toolName": answer.name });
    part["output"] = Value::from_iter([("type", kind.into()), ("value", value)]);
    part
}
