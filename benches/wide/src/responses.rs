//! A model's whole response in the form of each provider.

use aicf_runtime::Provider;
use serde_json::{Value, json};

/// A response that calls the tool `name` three times, or once on MCP, where a request is one call.
pub fn response(provider: Provider, name: &str, arguments: &Value) -> Value {
    let text = arguments.to_string();
    let calls = |call: &dyn Fn(&str) -> Value| ["call_1", "call_2", "call_3"].map(call);
    match provider {
        Provider::OpenAi => json!({
            "status": "completed",
            "output": calls(&|id| json!({ "type": "function_call", "call_id": id, "name": name, "arguments": text })),
        }),
        Provider::OpenAiChat => {
            let calls = calls(
                &|id| json!({ "type": "function", "id": id, "function": { "name": name, "arguments": text } }),
            );
            json!({ "choices": [{ "finish_reason": "tool_calls", "message": { "tool_calls": calls } }] })
        }
        Provider::Anthropic => json!({
            "stop_reason": "tool_use",
            "content": calls(&|id| json!({ "type": "tool_use", "id": id, "name": name, "input": arguments })),
        }),
        Provider::Gemini => {
            let parts = calls(&|id| json!({ "functionCall": { "id": id, "name": name, "args": arguments } }));
            json!({ "candidates": [{ "finishReason": "STOP", "content": { "parts": parts } }] })
        }
        Provider::GeminiInteractions => json!({
            "status": "requires_action",
            "steps": calls(&|id| json!({ "type": "function_call", "id": id, "name": name, "arguments": arguments })),
        }),
        Provider::Bedrock => {
            let blocks =
                calls(&|id| json!({ "toolUse": { "toolUseId": id, "name": name, "input": arguments } }));
            json!({ "stopReason": "tool_use", "output": { "message": { "content": blocks } } })
        }
        Provider::AiSdk => json!({
            "finishReason": "tool-calls",
            "toolCalls": calls(&|id| json!({ "type": "tool-call", "toolCallId": id, "toolName": name, "input": arguments })),
        }),
        Provider::LangChain => json!({
            "tool_calls": calls(&|id| json!({ "type": "tool_call", "id": id, "name": name, "args": arguments })),
        }),
        Provider::SemanticKernel => json!({
            "items": calls(&|id| json!({ "content_type": "function_call", "id": id, "function_name": name, "arguments": text })),
        }),
        _ => json!({
            "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": name, "arguments": arguments },
        }),
    }
}
