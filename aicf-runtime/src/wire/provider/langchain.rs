//! LangChain, in JavaScript and in Python.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::members::{entries, field, has_type, text_of};
use super::stop::{check_native_stop, check_relayed_stop};
use super::{RawCall, Shapes, Unusable};
use crate::arguments::Arguments;

/// Where each model's integration puts its stop signal in `response_metadata`.
const STOP_KEYS: [&str; 6] =
    ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];

pub(super) static SHAPES: Shapes = Shapes {
    media_part,
    force: |name| Some(name.into()),
    ..Shapes::new(read_call, find_calls, |message, echo| vec![echo.copy(message)], result)
};

fn read_call(call: Json<'_>) -> RawCall<'_> {
    let is_invalid = has_type(call, "invalid_tool_call") || call.get("error").is_some();
    RawCall::from_keys(Some(call), ["id", "name", "args"])
        .unless(is_invalid, "its arguments could not be read")
        .of_type(call, "tool_call")
}

/// Takes an `AIMessage`: flat, serialized with `"lc": 1`, or stored with its fields under `data`.
fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    let message = field(response, &["kwargs", "data"]).unwrap_or(response);
    field(message, &["content", "tool_calls"]).ok_or(Unusable::Lacks("`content` or `tool_calls`"))?;
    for metadata in [message.get("response_metadata"), message.get("additional_kwargs")] {
        check_native_stop(metadata)?;
        if let Some(reason) = field(field(metadata, &["incomplete_details"]), &["reason"]) {
            return Err(Unusable::stopped(reason));
        }
        // After a stream from Bedrock, the stop signal is nested in the metadata's `messageStop`.
        for holder in [metadata, field(metadata, &["messageStop"])] {
            STOP_KEYS.iter().try_for_each(|key| check_relayed_stop(field(holder, &[key])))?;
        }
    }
    // LangChain repairs cut-off arguments by closing their JSON, so a truncated call can look whole in
    // `tool_calls`. Only `tool_call_chunks` keeps the text as the model sent it.
    let cut_off =
        entries(message.get("tool_call_chunks")).filter(|chunk| is_cut_off(text_of(*chunk, "args"))).count();
    if cut_off > entries(message.get("invalid_tool_calls")).count() {
        return Err(Unusable::Stopped("a call that is not whole in `tool_call_chunks`".to_owned()));
    }
    // An unparsable call still needs an answer, so it is returned with the others and refused later. If
    // `read_call` would not object to one, it could run, so the whole response is rejected.
    if entries(message.get("invalid_tool_calls")).any(|call| read_call(call).objection.is_none()) {
        return Err(Unusable::Stopped("`invalid_tool_calls`".to_owned()));
    }
    Ok(entries(message.get("tool_calls")).chain(entries(message.get("invalid_tool_calls"))).collect())
}

/// Whether argument text is truncated, which shows as a failure to parse. Control characters are replaced
/// first, because LangChain accepts a raw line break inside a string.
fn is_cut_off(arguments: &str) -> bool {
    Arguments::from_encoded(&arguments.replace(char::is_control, " "), usize::MAX).is_err()
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    let kind = match media.common_image_format() {
        Some(_) => "image",
        None if media.is_audio() => "audio",
        None => media.document_format().map(|_| "file")?,
    };
    Some(json!({ "type": kind, "mime_type": media.media_type, "base64": media.base64 }))
}

fn result(mut answer: Answer<'_>) -> Value {
    let status = if answer.is_error { "error" } else { "success" };
    let mut message =
        json!({ "type": "tool", "tool_call_id": answer.id_text(), "name": answer.name, "status": status });
    message["content"] = answer.take_content(text_part);
    message
}
