//! The Model Context Protocol, where a call is one JSON-RPC request and its result the response.

use serde::Serialize;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::members::field;
use super::{CallId, RawCall, Wire};
use crate::json::Json;

const INVALID_PARAMS: i32 = -32602;

pub(super) static WIRE: Wire = Wire {
    needs_ids: false,
    media_part,
    message: |_| None,
    // Keys are strings and numbers are finite, so this cannot fail.
    result_text: Some(|answer| serde_json::to_string(&response(answer)).unwrap_or_default()),
    ..Wire::new(read_call, |request| Ok(vec![request]), |_, _| Vec::new(), |answer| json!(response(answer)))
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

#[derive(Serialize)]
struct Response<'a> {
    jsonrpc: &'static str,
    id: Option<&'a CallId>,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Body<'a> {
    Error {
        code: i32,
        message: Option<Json<'a>>,
        data: Json<'a>,
    },
    Result {
        result_type: &'static str,
        is_error: bool,
        content: Vec<Content>,
        #[serde(skip_serializing_if = "Option::is_none")]
        structured_content: Option<Json<'a>>,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Text { r#type: &'static str, text: String },
    Media(Value),
}

fn response(answer: Answer<'_>) -> Response<'_> {
    let body = if answer.is_unknown_tool {
        let message = field(answer.payload.get("error"), &["message"]);
        Body::Error { code: INVALID_PARAMS, message, data: answer.payload }
    } else {
        let text = Content::Text { r#type: "text", text: answer.payload.to_text() };
        Body::Result {
            result_type: "complete",
            is_error: answer.is_error,
            content: [text].into_iter().chain(answer.media_parts.into_iter().map(Content::Media)).collect(),
            // Older clients take only an object, and check it against `outputSchema` even on an error.
            structured_content: answer.output.filter(|output| output.is_object()),
        }
    };
    Response { jsonrpc: "2.0", id: answer.id, body }
}
