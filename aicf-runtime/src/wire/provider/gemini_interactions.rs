//! Gemini's Interactions API, in which a turn is a list of steps.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::echo::{Echo, parse_arguments};
use super::members::{entries, field, has_type};
use super::stop::{INTERACTIONS_ENDINGS, reject_error, require_stop};
use super::{RawCall, Shapes, Unusable};

pub(super) static SHAPES: Shapes = Shapes {
    media_part,
    message: |text| Some(json!({ "type": "user_input", "content": [text_part(text)] })),
    force: |name| Some(json!({ "allowed_tools": { "mode": "any", "tools": [name] } })),
    allow: |names| Some(json!({ "allowed_tools": { "mode": "validated", "tools": names } })),
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn read_call(step: Json<'_>) -> RawCall<'_> {
    RawCall::from_keys(Some(step), ["id", "name", "arguments"]).of_type(step, "function_call")
}

/// The steps after the last `user_input`. A response may repeat earlier turns, whose calls have run already.
fn own_steps(response: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    let steps = entries(response.get("steps"));
    let input = steps.clone().filter(|step| has_type(*step, "user_input")).last().map_or(0, Json::index);
    steps.filter(move |step| step.index() > input)
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    require_stop(field(response, &["status"]), "`status`", INTERACTIONS_ENDINGS)?;
    own_steps(response).filter(|step| has_type(*step, "model_output")).try_for_each(reject_error)?;
    Ok(own_steps(response).filter(|step| has_type(*step, "function_call")).collect())
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let mut steps = echo.blocks(own_steps(response));
    let calls = steps.iter_mut().filter(|step| step["type"] == "function_call");
    calls.for_each(|call| parse_arguments(call, "arguments"));
    steps
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    let kind = match media.media_type.split_once('/')? {
        (kind @ ("image" | "audio" | "video"), subtype) if !subtype.contains("svg") => kind,
        ("application", "pdf") | ("text", "csv") => "document",
        _ => return None,
    };
    Some(json!({ "type": kind, "mime_type": media.media_type, "data": media.base64 }))
}

fn result(mut answer: Answer<'_>) -> Value {
    let mut step = json!({ "type": "function_result", "call_id": answer.id_text(), "name": answer.name });
    step["result"] = answer.take_content(text_part);
    step["is_error"] = answer.is_error.into();
    step
}
