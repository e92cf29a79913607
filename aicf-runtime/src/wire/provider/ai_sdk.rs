//! Vercel's AI SDK.

use std::collections::HashSet;
use std::ops::Range;

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::echo::{Echo, message_of};
use super::members::{entries, field, has_type, is_true, text_of};
use super::stop::{check_raw_stop, check_relayed_stop};
use super::{RawCall, Shapes, Unusable};

pub(super) static SHAPES: Shapes = Shapes {
    media_part,
    carry: |results| message_of("tool", "content", results),
    force: |name| Some(json!({ "type": "tool", "toolName": name })),
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn read_call(part: Json<'_>) -> RawCall<'_> {
    let call = RawCall::from_keys(Some(part), ["toolCallId", "toolName", "input"]);
    RawCall { arguments: field(part, &["input", "args"]), ..call }
        .of_type(part, "tool-call")
        .unless(is_true(part, &["invalid"]), "its arguments could not be read")
        .unless(is_true(part, &["providerExecuted"]), "the provider has already run it")
}

/// An assistant message, or the last step of a result of `generateText`.
struct Step<'a> {
    json: Json<'a>,
    /// The range of `Json::index` values that lie inside the step's `toolResults`.
    listed_results: Range<usize>,
}

impl<'a> Step<'a> {
    fn last_of(response: Json<'a>) -> Self {
        // Serializing a result drops its getters, and leaves only `steps`.
        let json = entries(response.get("steps")).last().unwrap_or(response);
        let listed_results = json.get("toolResults").map_or(0..0, |list| list.index()..list.end());
        Self { json, listed_results }
    }

    /// Whether `part` is a tool's result. An entry of `toolResults` counts even if it has no `type`.
    fn is_result(&self, part: Json<'_>) -> bool {
        self.listed_results.contains(&part.index())
            || has_type(part, "tool-result")
            || has_type(part, "tool-error")
    }

    /// The step's `content`, followed by its `toolCalls` if `content` has no calls, and by its `toolResults`
    /// if `content` has no results.
    fn parts(&self) -> Vec<Json<'a>> {
        let mut parts: Vec<_> = entries(self.json.get("content")).collect();
        if !parts.iter().any(|part| has_type(*part, "tool-call")) {
            parts.extend(entries(self.json.get("toolCalls")));
        }
        if !parts.iter().any(|part| self.is_result(*part)) {
            parts.extend(entries(self.json.get("toolResults")));
        }
        parts
    }

    /// The calls that already have a result in `parts`. Calls marked `invalid` do not count: the SDK could
    /// not read them, so their result is the SDK's own error and did not come from a tool.
    fn answered(&self, parts: &[Json<'a>]) -> Answered<'a> {
        let invalid: HashSet<_> = parts
            .iter()
            .filter(|part| is_true(**part, &["invalid"]))
            .map(|part| text_of(*part, "toolCallId"))
            .collect();
        let results = parts.iter().filter(|part| self.is_result(**part)).map(|part| id_and_tool(*part));
        Answered(results.filter(|(id, _)| !invalid.contains(id)).collect())
    }
}

/// The id and tool name of each call that has a result. The id alone is not enough, because some servers give
/// every call the same id.
struct Answered<'a>(HashSet<(&'a str, &'a str)>);

impl<'a> Answered<'a> {
    fn has(&self, part: Json<'a>) -> bool {
        let (id, tool) = id_and_tool(part);
        self.0.contains(&(id, tool)) || self.0.contains(&(id, ""))
    }
}

fn id_and_tool(part: Json<'_>) -> (&str, &str) {
    (text_of(part, "toolCallId"), text_of(part, "toolName"))
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    let step = Step::last_of(response);
    let reason = field(step.json, &["finishReason"]);
    check_relayed_stop(field(reason, &["unified"]).or(reason))?;
    check_raw_stop(field(step.json, &["rawFinishReason"]).or(field(reason, &["raw"])))?;
    field(step.json, &["toolCalls", "content"]).ok_or(Unusable::Lacks("`toolCalls` or `content`"))?;
    let mut parts = step.parts();
    let answered = step.answered(&parts);
    parts.retain(|part| {
        let is_call =
            has_type(*part, "tool-call") || field(*part, &["type"]).is_none() && !step.is_result(*part);
        is_call && !is_true(*part, &["providerExecuted"]) && !answered.has(*part)
    });
    Ok(parts)
}

/// An assistant message, and a tool message with the results that the step already has.
fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let step = Step::last_of(response);
    let parts = step.parts();
    let answered = step.answered(&parts);
    let is_message = field(step.json, &["role"]).is_some();
    let mut said = Vec::new();
    let mut results = Vec::new();
    if !step.json.get("content").is_some_and(Json::is_array) {
        let text = field(step.json, &["content", "text"]).map(Json::text).filter(|text| !text.is_empty());
        said.extend(text.map(|text| text_part(text.to_owned())));
    }
    for part in parts.into_iter().filter(|part| !has_type(*part, "source")) {
        let Value::Object(mut copy) = echo.copy(part) else { continue };
        // The SDK returns thinking signatures in `providerMetadata`, but a request takes them in
        // `providerOptions`.
        if let Some(metadata) = copy.remove("providerMetadata") {
            copy.insert("providerOptions".to_owned(), metadata);
        }
        if step.is_result(part) && !is_message {
            let (kind, key) =
                if has_type(part, "tool-error") { ("error-json", "error") } else { ("json", "output") };
            let output = json!({ "type": kind, "value": copy.remove(key) });
            copy.remove("input");
            copy.extend([("type".to_owned(), "tool-result".into()), ("output".to_owned(), output)]);
        }
        if !step.is_result(part) || is_message || is_true(part, &["providerExecuted"]) {
            said.push(copy.into());
        } else if answered.has(part) {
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
