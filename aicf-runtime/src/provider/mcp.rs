//! The Model Context Protocol, where a call is one JSON-RPC request and its result the response.

use serde_json::{Value, json};

use super::answer::{Answer, Attachment, text_part};
use super::members::field;
use super::{RawCall, Wire};
use crate::json::Json;

const INVALID_PARAMS: i32 = -32602;

pub(super) static WIRE: Wire = Wire {
    needs_ids: false,
    media_part,
    message: |_| None,
    ..Wire::new(read_call, |request| Ok(vec![request]), |_, _| Vec::new(), result)
};

/// Takes the whole request, or its `params` alone.
fn read_call(request: Json<'_>) -> RawCall<'_> {
    let params = RawCall::from_keys(request.get("params").or(Some(request)), ["id", "name", "arguments"]);
    let is_other_method = field(request, &["method"]).is_some_and(|method| method.text() != "tools/call");
    RawCall { id: field(request, &["id"]), ..params }
        .unless(is_other_method, "its method is not `tools/call`")
}

fn media_part(media: &Attachment<'_>) -> Option<Value> {
    if media.is_image() || media.is_audio() {
        let kind = if media.is_image() { "image" } else { "audio" };
        return Some(json!({ "type": kind, "mimeType": media.media_type, "data": media.base64 }));
    }
    let uri = format!("aicf:{}", media.name);
    Some(
        json!({ "type": "resource", "resource": { "uri": uri, "mimeType": media.media_type, "blob": media.base64 } }),
    )
}

fn result(mut answer: Answer<'_>) -> Value {
    let mut response = json!({ "jsonrpc": "2.0", "id": answer.id });
    if answer.is_unknown_tool {
        let error = answer.payload.get("error");
        response["error"] =
            json!({ "code": INVALID_PARAMS, "message": field(error, &["message"]), "data": answer.payload });
        return response;
    }
    response["result"] = json!({ "resultType": "complete", "isError": answer.is_error });
    response["result"]["content"] = answer.take_parts(text_part);
    // Older clients take only an object, and check it against `outputSchema` even on an error.
    if let Some(output) = answer.output.filter(|output| output.is_object()) {
        response["result"]["structuredContent"] = output.to_value();
    }
    response
}
