//! Each provider's stream, written out.

use aicf_runtime::Provider;
use serde_json::{Value, json};

use crate::shapes::{call, response, stop_signals};

pub const STREAMED: [Provider; 6] = [
    Provider::OpenAi,
    Provider::OpenAiChat,
    Provider::Anthropic,
    Provider::Gemini,
    Provider::Bedrock,
    Provider::GeminiInteractions,
];

/// A call's id, its tool and its arguments.
pub type Sent<'a> = (&'a str, &'a str, Value);

/// The events of `text` and `calls`, each cut into pieces by `split`. The last event is the stop signal.
pub fn events(
    provider: Provider,
    text: &str,
    calls: &[Sent<'_>],
    split: &mut dyn FnMut(&str) -> Vec<String>,
) -> Vec<Value> {
    let mut events = Vec::new();
    let block_stop = |index| match provider {
        Provider::Anthropic => Some(json!({ "type": "content_block_stop", "index": index })),
        Provider::Bedrock => Some(json!({ "contentBlockStop": { "contentBlockIndex": index } })),
        Provider::GeminiInteractions => Some(json!({ "event_type": "step.stop", "index": index })),
        _ => None,
    };
    if provider == Provider::Anthropic {
        events.push(json!({ "type": "content_block_start", "index": 0, "content_block": { "type": "text", "text": "" } }));
    }
    if provider == Provider::GeminiInteractions {
        events.push(json!({ "event_type": "step.start", "index": 0, "step": { "type": "model_output" } }));
    }
    events.extend(split(text).iter().map(|piece| text_event(provider, piece)));
    events.extend(block_stop(0));
    for (index, sent) in (1..).zip(calls) {
        events.push(start_event(provider, index, sent));
        match provider {
            Provider::Gemini => events.extend(vertex_pieces(&sent.2, split)),
            _ => events
                .extend(split(&sent.2.to_string()).iter().map(|piece| piece_event(provider, index, piece))),
        }
        events.extend(block_stop(index));
    }
    let stop = stop_signals(provider)[0];
    events.push(match provider {
        Provider::OpenAi => {
            let items: Vec<_> =
                calls.iter().map(|(id, name, arguments)| call(provider, id, name, arguments)).collect();
            json!({ "type": "response.completed", "response": response(provider, stop, &items) })
        }
        Provider::OpenAiChat => json!({ "choices": [{ "delta": {}, "finish_reason": stop }] }),
        Provider::Anthropic => json!({ "type": "message_delta", "delta": { "stop_reason": stop } }),
        Provider::Gemini => json!({ "candidates": [{ "finishReason": stop }] }),
        Provider::GeminiInteractions => {
            json!({ "event_type": "interaction.completed", "interaction": { "status": stop } })
        }
        _ => json!({ "messageStop": { "stopReason": stop } }),
    });
    events
}

pub fn gemini_part(part: Value) -> Value {
    json!({ "candidates": [{ "content": { "parts": [part] } }] })
}

pub fn chat_delta(delta: Value) -> Value {
    json!({ "choices": [{ "index": 0, "delta": delta }] })
}

fn text_event(provider: Provider, text: &str) -> Value {
    match provider {
        Provider::OpenAi => json!({ "type": "response.output_text.delta", "delta": text }),
        Provider::OpenAiChat => chat_delta(json!({ "content": text })),
        Provider::Anthropic => {
            json!({ "type": "content_block_delta", "index": 0, "delta": { "type": "text_delta", "text": text } })
        }
        Provider::Gemini => gemini_part(json!({ "text": text })),
        Provider::GeminiInteractions => {
            json!({ "event_type": "step.delta", "index": 0, "delta": { "type": "text", "text": text } })
        }
        _ => json!({ "contentBlockDelta": { "contentBlockIndex": 0, "delta": { "text": text } } }),
    }
}

fn start_event(provider: Provider, index: usize, (id, name, _): &Sent<'_>) -> Value {
    let empty = call(provider, id, name, &json!({}));
    match provider {
        Provider::OpenAi => {
            json!({ "type": "response.output_item.added", "output_index": index, "item": empty })
        }
        Provider::OpenAiChat => {
            chat_delta(json!({ "tool_calls": [{ "index": index, "id": id, "function": { "name": name } }] }))
        }
        Provider::Anthropic => {
            json!({ "type": "content_block_start", "index": index, "content_block": empty })
        }
        Provider::Gemini => {
            gemini_part(json!({ "functionCall": { "id": id, "name": name, "willContinue": true } }))
        }
        Provider::GeminiInteractions => json!({ "event_type": "step.start", "index": index, "step": empty }),
        _ => {
            json!({ "contentBlockStart": { "contentBlockIndex": index, "start": { "toolUse": { "toolUseId": id, "name": name } } } })
        }
    }
}

pub fn piece_event(provider: Provider, index: usize, piece: &str) -> Value {
    match provider {
        Provider::OpenAi => {
            json!({ "type": "response.function_call_arguments.delta", "output_index": index, "delta": piece })
        }
        Provider::OpenAiChat => {
            chat_delta(json!({ "tool_calls": [{ "index": index, "function": { "arguments": piece } }] }))
        }
        Provider::Anthropic => {
            json!({ "type": "content_block_delta", "index": index, "delta": { "type": "input_json_delta", "partial_json": piece } })
        }
        Provider::GeminiInteractions => {
            json!({ "event_type": "step.delta", "index": index, "delta": { "type": "arguments_delta", "arguments": piece } })
        }
        _ => {
            json!({ "contentBlockDelta": { "contentBlockIndex": index, "delta": { "toolUse": { "input": piece } } } })
        }
    }
}

/// Takes arguments that are strings and numbers.
fn vertex_pieces(arguments: &Value, split: &mut dyn FnMut(&str) -> Vec<String>) -> Vec<Value> {
    let mut pieces = Vec::new();
    for (name, value) in arguments.as_object().unwrap() {
        let path = format!("$.{name}");
        match value.as_str() {
            Some(text) => pieces
                .extend(split(text).iter().map(|piece| json!({ "jsonPath": path, "stringValue": piece }))),
            None => pieces.push(json!({ "jsonPath": path, "numberValue": value })),
        }
    }
    let calls = pieces.into_iter().map(|piece| json!({ "partialArgs": [piece], "willContinue": true }));
    calls.chain([json!({})]).map(|call| gemini_part(json!({ "functionCall": call }))).collect()
}
