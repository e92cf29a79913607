//! A stream of one call, from its events to its turn, at two sizes.

use std::error::Error;
use std::time::{Duration, Instant};

use aicf_runtime::Provider;
use serde_json::{Value, json};
use traffic::tools::REGISTRY;

const NAME: &str = "bench_call_mail";

/// The call's arguments end in `fragments` pieces of white space; on Gemini, which has whole calls, text comes first.
fn events(provider: Provider, fragments: usize) -> Vec<String> {
    let arguments = traffic::calls::mail(1).0;
    let (before, piece, after): (_, fn(&str) -> Value, _) = match provider {
        Provider::OpenAi => (
            json!({ "type": "response.created" }),
            |text| json!({ "type": "response.function_call_arguments.delta", "output_index": 0, "delta": text }),
            vec![json!({ "type": "response.completed", "response": { "status": "completed", "output": [
                { "type": "function_call", "call_id": "c1", "name": NAME, "arguments": arguments.clone() + &"    ".repeat(fragments) },
            ] } })],
        ),
        Provider::OpenAiChat => (
            json!({ "choices": [{ "delta": { "tool_calls": [{ "index": 0, "id": "c1", "function": { "name": NAME } }] } }] }),
            |text| json!({ "choices": [{ "index": 0, "delta": { "tool_calls": [{ "index": 0, "function": { "arguments": text } }] } }] }),
            vec![json!({ "choices": [{ "finish_reason": "tool_calls" }] })],
        ),
        Provider::Anthropic => (
            json!({ "type": "content_block_start", "index": 0, "content_block": { "type": "tool_use", "id": "c1", "name": NAME } }),
            |text| json!({ "type": "content_block_delta", "index": 0, "delta": { "type": "input_json_delta", "partial_json": text } }),
            vec![
                json!({ "type": "content_block_stop", "index": 0 }),
                json!({ "type": "message_delta", "delta": { "stop_reason": "tool_use" } }),
            ],
        ),
        Provider::Gemini => (
            json!({ "candidates": [{ "content": { "parts": [{ "functionCall": { "name": NAME, "args": arguments } }] } }] }),
            |text| json!({ "candidates": [{ "content": { "parts": [{ "text": text }] } }] }),
            vec![json!({ "candidates": [{ "finishReason": "STOP" }] })],
        ),
        Provider::GeminiInteractions => (
            json!({ "event_type": "step.start", "index": 0, "step": { "type": "function_call", "id": "c1", "name": NAME } }),
            |text| json!({ "event_type": "step.delta", "index": 0, "delta": { "type": "arguments_delta", "arguments": text } }),
            vec![
                json!({ "event_type": "step.stop", "index": 0 }),
                json!({ "event_type": "interaction.completed", "interaction": { "status": "requires_action" } }),
            ],
        ),
        _ => (
            json!({ "contentBlockStart": { "contentBlockIndex": 0, "start": { "toolUse": { "toolUseId": "c1", "name": NAME } } } }),
            |text| json!({ "contentBlockDelta": { "contentBlockIndex": 0, "delta": { "toolUse": { "input": text } } } }),
            vec![
                json!({ "contentBlockStop": { "contentBlockIndex": 0 } }),
                json!({ "messageStop": { "stopReason": "tool_use" } }),
            ],
        ),
    };
    let pieces = std::iter::repeat_n(piece("    "), fragments);
    [before, piece(&arguments)]
        .into_iter()
        .chain(pieces)
        .chain(after)
        .map(|event| event.to_string())
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    for provider in [
        Provider::OpenAi,
        Provider::OpenAiChat,
        Provider::Anthropic,
        Provider::Gemini,
        Provider::GeminiInteractions,
        Provider::Bedrock,
    ] {
        let toolset = REGISTRY.toolset(provider, &traffic::context());
        for fragments in [10_000, 100_000] {
            let events = events(provider, fragments);
            let mut fastest = Duration::MAX;
            for _ in 0..10 {
                let start = Instant::now();
                let mut stream = toolset.stream();
                events.iter().try_for_each(|event| stream.push(event))?;
                let turn = stream.finish()?;
                fastest = fastest.min(start.elapsed());
                turn.calls().first().ok_or("there is no call")?.arguments().map_err(Clone::clone)?;
            }
            println!("{provider}\t{fragments}\t{}", fastest.as_nanos());
        }
    }
    Ok(())
}
