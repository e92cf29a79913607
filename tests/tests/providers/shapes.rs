//! Each provider's calls, responses and reply turns, written out.

use aicf_runtime::Provider;
use serde_json::{Value, json};

pub const SEAT: &str = "aicf_trip_seat_check";
pub const TICKET: &str = "aicf_trip_ticket_show";

pub fn call(provider: Provider, id: &str, name: &str, arguments: &Value) -> Value {
    let text = arguments.to_string();
    match provider {
        Provider::OpenAi => {
            json!({ "type": "function_call", "id": "item", "call_id": id, "name": name, "arguments": text })
        }
        Provider::OpenAiChat => {
            json!({ "id": id, "type": "function", "function": { "name": name, "arguments": text } })
        }
        Provider::Anthropic => json!({ "type": "tool_use", "id": id, "name": name, "input": arguments }),
        Provider::Gemini => json!({ "functionCall": { "id": id, "name": name, "args": arguments } }),
        Provider::GeminiInteractions => {
            json!({ "type": "function_call", "id": id, "name": name, "arguments": arguments })
        }
        Provider::Bedrock => json!({ "toolUse": { "toolUseId": id, "name": name, "input": arguments } }),
        Provider::AiSdk => {
            json!({ "type": "tool-call", "toolCallId": id, "toolName": name, "input": arguments })
        }
        Provider::LangChain => json!({ "type": "tool_call", "id": id, "name": name, "args": arguments }),
        Provider::SemanticKernel => {
            json!({ "content_type": "function_call", "id": id, "name": format!("aicf-{name}"), "arguments": text })
        }
        _ => json!({ "id": id, "method": "tools/call", "params": { "name": name, "arguments": arguments } }),
    }
}

/// The stop signal of a whole response, and then those of truncated, filtered and failed ones.
pub fn stop_signals(provider: Provider) -> &'static [&'static str] {
    match provider {
        Provider::OpenAi => &["completed", "incomplete", "in_progress", "failed"],
        Provider::Anthropic => &["tool_use", "max_tokens", "refusal", "model_context_window_exceeded"],
        Provider::Gemini => &["STOP", "MAX_TOKENS", "SAFETY", "MALFORMED_FUNCTION_CALL"],
        Provider::GeminiInteractions => &["requires_action", "incomplete", "cancelled", "budget_exceeded"],
        Provider::Bedrock => &["tool_use", "max_tokens", "guardrail_intervened", "malformed_tool_use"],
        Provider::AiSdk => &["tool-calls", "length", "content-filter", "error"],
        _ => &["tool_calls", "length", "content_filter"],
    }
}

pub fn response(provider: Provider, stop: &str, calls: &[Value]) -> Value {
    match provider {
        Provider::OpenAi => json!({ "status": stop, "output": calls }),
        Provider::OpenAiChat => {
            json!({ "choices": [{ "finish_reason": stop, "message": { "tool_calls": calls } }] })
        }
        Provider::Anthropic => json!({ "stop_reason": stop, "content": calls }),
        Provider::Gemini => {
            json!({ "candidates": [{ "finishReason": stop, "content": { "parts": calls } }] })
        }
        Provider::GeminiInteractions => json!({ "status": stop, "steps": calls }),
        Provider::Bedrock => json!({ "stopReason": stop, "output": { "message": { "content": calls } } }),
        Provider::AiSdk => json!({ "finishReason": stop, "toolCalls": calls }),
        Provider::LangChain => json!({ "response_metadata": { "finish_reason": stop }, "tool_calls": calls }),
        _ => json!({ "finish_reason": stop, "items": calls }),
    }
}

/// The turn that answers the call `a` with `output` and the call `b` with `error`.
pub fn turn(provider: Provider, output: &Value, error: &Value) -> Value {
    let (output_text, error_text) = (output.to_string(), error.to_string());
    let kernel_message = |id, result| {
        let item = json!({
            "content_type": "function_result", "id": id, "name": format!("aicf-{SEAT}"),
            "plugin_name": "aicf", "function_name": SEAT, "result": result,
        });
        json!({ "role": "tool", "items": [item] })
    };
    match provider {
        Provider::OpenAi => json!([
            { "type": "function_call_output", "call_id": "a", "output": output_text },
            { "type": "function_call_output", "call_id": "b", "output": error_text },
        ]),
        Provider::OpenAiChat => json!([
            { "role": "tool", "tool_call_id": "a", "content": output_text },
            { "role": "tool", "tool_call_id": "b", "content": error_text },
        ]),
        Provider::Anthropic => json!([{ "role": "user", "content": [
            { "type": "tool_result", "tool_use_id": "a", "content": output_text },
            { "type": "tool_result", "tool_use_id": "b", "content": error_text, "is_error": true },
        ] }]),
        Provider::Gemini => json!([{ "role": "user", "parts": [
            { "functionResponse": { "id": "a", "name": SEAT, "response": { "output": output } } },
            { "functionResponse": { "id": "b", "name": SEAT, "response": error } },
        ] }]),
        Provider::GeminiInteractions => json!([
            { "type": "function_result", "call_id": "a", "name": SEAT, "result": output_text, "is_error": false },
            { "type": "function_result", "call_id": "b", "name": SEAT, "result": error_text, "is_error": true },
        ]),
        Provider::Bedrock => json!([{ "role": "user", "content": [
            { "toolResult": { "toolUseId": "a", "content": [{ "text": output_text }] } },
            { "toolResult": { "toolUseId": "b", "content": [{ "text": error_text }]} },
        ] }]),
        Provider::AiSdk => json!([{ "role": "tool", "content": [
            { "type": "tool-result", "toolCallId": "a", "toolName": SEAT, "output": { "type": "json", "value": output } },
            { "type": "tool-result", "toolCallId": "b", "toolName": SEAT, "output": { "type": "error-json", "value": error } },
        ] }]),
        Provider::LangChain => json!([
            { "type": "tool", "tool_call_id": "a", "name": SEAT, "content": output_text, "status": "success" },
            { "type": "tool", "tool_call_id": "b", "name": SEAT, "content": error_text, "status": "error" },
        ]),
        Provider::SemanticKernel => {
            json!([kernel_message("a", &output_text), kernel_message("b", &error_text)])
        }
        _ => json!([
            { "jsonrpc": "2.0", "id": "a", "result": {
                "resultType": "complete", "isError": false,
                "content": [{ "type": "text", "text": output_text }], "structuredContent": output,
            } },
            { "jsonrpc": "2.0", "id": "b", "result": {
                "resultType": "complete", "isError": true, "content": [{ "type": "text", "text": error_text }],
            } },
        ]),
    }
}

pub fn seat_call(provider: Provider, id: &str, row: i64) -> Value {
    call(provider, id, SEAT, &json!({ "row": row }))
}
