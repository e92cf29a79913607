//! The Model Context Protocol, where a call is one JSON-RPC request and its result the response.

use aicf_core::json::{Json, parse_json, quoted, write_string};
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::members::{field, text_of};
use super::{RawCall, Shapes};
use crate::call_id::CallId;

const INVALID_PARAMS: i32 = -32602;

pub(super) static SHAPES: Shapes = Shapes {
    needs_ids: false,
    media_part,
    message: |_| None,
    result_text: Some(response),
    ..Shapes::new(read_call, |request| Ok(vec![request]), |_, _| Vec::new(), result)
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

/// The JSON-RPC response, written directly as text because that is what a server sends.
fn response(answer: Answer<'_>) -> String {
    let payload = answer.payload.to_text();
    let mut out = String::with_capacity(3 * payload.len() + 160);
    out.push_str(r#"{"jsonrpc":"2.0","id":"#);
    match answer.id {
        Some(CallId::Text(id)) => write_string(&mut out, id),
        Some(CallId::Number(id)) => out.push_str(itoa::Buffer::new().format(*id)),
        None => out.push_str("null"),
    }
    if answer.is_unknown_tool {
        let message = quoted(text_of(answer.payload.get("error"), "message"));
        return format!(
            r#"{out},"error":{{"code":{INVALID_PARAMS},"message":{message},"data":{payload}}}}}"#
        );
    }
    out.push_str(r#","result":{"resultType":"complete","isError":"#);
    out.push_str(if answer.is_error { "true" } else { "false" });
    out.push_str(r#","content":[{"type":"text","text":"#);
    write_string(&mut out, &payload);
    out.push('}');
    for part in &answer.media_parts {
        out.push(',');
        out.push_str(&part.to_string());
    }
    out.push(']');
    if let Some(output) = structured_content(&answer) {
        out.push_str(r#","structuredContent":"#);
        // Unless the model is shown a changed form of the output (with markers for media, for example), the
        // payload is the output itself, so its text can be reused.
        if output.is_same_node(answer.payload) {
            out.push_str(&payload)
        } else {
            output.write(&mut out, usize::MAX)
        }
    }
    out + "}}"
}

/// The JSON-RPC response as a `Value`, made by parsing the text from `response`. Media and
/// `structuredContent` are added after parsing, because they could exceed the parser's size limit.
fn result(mut answer: Answer<'_>) -> Value {
    let media = std::mem::take(&mut answer.media_parts);
    let output = structured_content(&answer);
    let text = response(Answer { output: None, ..answer });
    let mut response = parse_json(&text).map(|response| response.root().to_value()).unwrap_or_default();
    if let Some(Value::Array(content)) = response.pointer_mut("/result/content") {
        content.extend(media);
    }
    if let Some(output) = output {
        response["result"]["structuredContent"] = output.to_value();
    }
    response
}

/// The output to send as `structuredContent`. Older clients accept only an object there, and check it against
/// `outputSchema` even on an error, so errors and other kinds of output get none.
fn structured_content<'a>(answer: &Answer<'a>) -> Option<Json<'a>> {
    answer.output.filter(|output| output.is_object())
}
