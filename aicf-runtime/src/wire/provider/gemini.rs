//! Gemini's `generateContent`, whose Python SDK writes the same keys in snake case.

use aicf_core::json::{Json, Number};
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::echo::{Echo, message_of};
use super::members::{chosen, entries, field, is_true};
use super::stop::{reject_error, require_stop};
use super::{RawCall, Shapes, Unusable};

/// `STOP` as Vertex writes it when it is asked for enums as numbers.
const STOP: Number = Number::Signed(1);

pub(super) static SHAPES: Shapes = Shapes {
    max_tools: Some(512),
    needs_ids: false,
    media_part,
    carry: |results| message_of("user", "parts", results),
    message: |text| Some(json!({ "role": "user", "parts": [{ "text": text }] })),
    force: |name| Some(calling_config("ANY", &[name])),
    allow: |names| Some(calling_config("VALIDATED", names)),
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn calling_config(mode: &str, names: &[&str]) -> Value {
    json!({ "functionCallingConfig": { "mode": mode, "allowedFunctionNames": names } })
}

pub(crate) fn function_call(part: Json<'_>) -> Option<Json<'_>> {
    field(part, &["functionCall", "function_call"])
}

pub(crate) fn partial_arguments(call: Json<'_>) -> Option<Json<'_>> {
    field(call, &["partialArgs", "partial_args"])
}

pub(crate) fn will_continue(piece: Json<'_>) -> bool {
    is_true(piece, &["willContinue", "will_continue"])
}

pub(crate) fn finish_reason<'a>(candidate: impl Into<Option<Json<'a>>>) -> Option<Json<'a>> {
    field(candidate, &["finishReason", "finish_reason"])
}

pub(crate) fn parts<'a>(candidate: impl Into<Option<Json<'a>>>) -> impl Iterator<Item = Json<'a>> {
    entries(field(field(candidate, &["content"]), &["parts"]))
}

/// Fails on an error, or on a prompt that was blocked.
pub(crate) fn reject_failure(response: Json<'_>) -> Result<(), Unusable> {
    reject_error(response)?;
    let feedback = field(response, &["promptFeedback", "prompt_feedback"]);
    field(feedback, &["blockReason", "block_reason"]).map_or(Ok(()), |reason| Err(Unusable::stopped(reason)))
}

fn read_call(part: Json<'_>) -> RawCall<'_> {
    let call = function_call(part).unwrap_or(part);
    RawCall::from_keys(Some(call), ["id", "name", "args"]).unless(
        partial_arguments(call).is_some() || will_continue(call),
        "it is only a fragment of a streamed call",
    )
}

fn candidate(response: Json<'_>) -> Option<Json<'_>> {
    chosen(response.get("candidates"), |candidate| parts(candidate).any(|part| function_call(part).is_some()))
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_failure(response)?;
    let candidate = candidate(response);
    let reason = finish_reason(candidate);
    if reason.and_then(Json::as_number) != Some(STOP) {
        require_stop(reason, "`finishReason`", &["STOP"])?;
    }
    Ok(parts(candidate).filter(|part| function_call(*part).is_some()).collect())
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    message_of("model", "parts", echo.blocks(parts(candidate(response))))
}

/// Gemini accepts only these media types in a `functionResponse`.
fn media_part(media: &Attachment<'_>) -> Option<Value> {
    ["image/png", "image/jpeg", "image/webp", "application/pdf", "text/plain"]
        .contains(&media.media_type)
        .then(|| json!({ "inlineData": { "mimeType": media.media_type, "data": media.base64 } }))
}

fn has_ref_key(value: Json<'_>) -> bool {
    value.items().any(has_ref_key)
        || value.members().any(|(key, member)| key.text() == "$ref" || has_ref_key(member))
}

fn result(answer: Answer<'_>) -> Value {
    let response = match answer.payload {
        error if answer.is_error => error.to_value(),
        // Gemini takes a `$ref` key for a reference to media, and refuses the request.
        output if has_ref_key(output) => json!({ "output": output.to_text() }),
        output => json!({ "output": output }),
    };
    let mut part = json!({ "name": answer.name });
    part["response"] = response;
    if answer.id.is_some() {
        part["id"] = answer.id_text().into();
    }
    if !answer.media_parts.is_empty() {
        part["parts"] = answer.media_parts.into();
    }
    Value::from_iter([("functionResponse", part)])
}
