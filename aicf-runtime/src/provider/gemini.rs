//! Google's Gemini API, whose Python SDK writes the same keys in snake case.

use serde_json::{Value, json};

use super::wire::{entries, field, reject_error, require_stop};
use super::{Answer, RawCall, Unusable, Wire};
use crate::json::Json;

pub(super) static WIRE: Wire = Wire {
    list_key: "functionDeclarations",
    max_tools: Some(512),
    turn: |results| vec![json!({ "role": "user", "parts": results })],
    message: |text| Some(json!({ "role": "user", "parts": [{ "text": text }] })),
    ..Wire::new(read_call, find_calls, result)
};

fn function_call(part: Json<'_>) -> Option<Json<'_>> {
    field(part, &["functionCall", "function_call"])
}

fn read_call(part: Json<'_>) -> RawCall<'_> {
    let call = function_call(part).unwrap_or(part);
    let is_partial = field(call, &["partialArgs", "partial_args"]).is_some()
        || field(call, &["willContinue", "will_continue"]).and_then(Json::as_bool) == Some(true);
    RawCall::from_keys(Some(call), ["id", "name", "args"])
        .unless(is_partial, "it is only a fragment of a streamed call")
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    if let Some(reason) =
        field(field(response, &["promptFeedback", "prompt_feedback"]), &["blockReason", "block_reason"])
    {
        return Err(Unusable::stopped(reason));
    }
    let candidate = entries(response.get("candidates")).next();
    require_stop(
        field(candidate, &["finishReason", "finish_reason"]),
        "`candidates[0].finishReason`",
        &["STOP"],
    )?;
    Ok(entries(field(field(candidate, &["content"]), &["parts"]))
        .filter(|part| function_call(*part).is_some())
        .collect())
}

fn has_ref_key(value: Json<'_>) -> bool {
    value.items().any(has_ref_key)
        || value.members().any(|(key, member)| key.text() == "$ref" || has_ref_key(member))
}

fn result(answer: &Answer<'_>) -> Value {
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
    Value::from_iter([("functionResponse", part)])
}
