//! The events of Anthropic's Messages API.

use aicf_core::json::Json;

use super::accumulator::{Accumulator, Index, State, argument_text, index_of};
use super::part::Part;
use crate::wire::provider::Unusable;
use crate::wire::provider::members::{entries, field, has_type, is_true, text_of};
use crate::wire::provider::stop::ANTHROPIC_ENDINGS;

pub(super) fn push(stream: &mut Accumulator, event: Json<'_>) -> Result<(), Unusable> {
    let index = index_of(event, "index");
    match (text_of(event, "type"), field(event, &["message", "content_block", "delta"])) {
        ("message_start", Some(message)) => {
            if !stream.only().blocks.is_empty() {
                return Err(Unusable::another_message());
            }
            // With programmatic tool calling, `message_start` already has the whole call and the stop signal.
            for block in entries(message.get("content")) {
                let position = start(stream, None, block)?;
                stream.only().blocks[position].state = State::Closed;
            }
            stream.only().stop_with(field(message, &["stop_reason"]), ANTHROPIC_ENDINGS);
        }
        ("content_block_start", Some(block)) => drop(start(stream, index, block)?),
        ("content_block_delta", Some(delta)) => add_delta(stream, index, delta)?,
        ("content_block_stop", _) => {
            if let Some(block) = stream.only().block(index).filter(|block| block.state != State::Withdrawn) {
                block.state = if is_true(event, &["incomplete"]) { State::Withdrawn } else { State::Closed };
            }
        }
        ("message_delta", Some(delta)) => {
            stream.only().stop_with(field(delta, &["stop_reason"]), ANTHROPIC_ENDINGS)
        }
        _ => {}
    }
    Ok(())
}

fn start(stream: &mut Accumulator, index: Index, block: Json<'_>) -> Result<usize, Unusable> {
    match text_of(block, "type") {
        "text" => stream.say(None, text_of(block, "text")),
        "tool_use" => stream.tool_names.push(text_of(block, "name").to_owned()),
        "fallback" => {
            stream.tool_names.clear();
            stream.only().failure = None;
            // `fallback` means that another model took over, and the previous one may have stopped inside a
            // block. Blocks are opened in order, so only the last can be open.
            if let Some(last) = stream.only().blocks.last_mut().filter(|last| last.state == State::Open) {
                last.state = State::Closed;
            }
        }
        _ => {}
    }
    stream.only().stop = None;
    stream.only().open_call(index, text_of(block, "id"), Part::opened(block))
}

fn add_delta(stream: &mut Accumulator, index: Index, delta: Json<'_>) -> Result<(), Unusable> {
    if has_type(delta, "text_delta") {
        stream.say(None, text_of(delta, "text"));
    }
    let Some(block) = stream.only().block(index) else {
        return Err(Unusable::Lacks("start to one of its blocks"));
    };
    let mut join = |member: &str, piece: &str| block.value.member(member).append(delta.get(piece));
    match text_of(delta, "type") {
        "text_delta" => join("text", "text"),
        "thinking_delta" => join("thinking", "thinking"),
        "signature_delta" => join("signature", "signature"),
        "input_json_delta" => {
            block.value.member("input").append(argument_text(delta, "partial_json")?);
            block.state = if block.state == State::Withdrawn { State::Withdrawn } else { State::Open };
        }
        "compaction_delta" => block.value.update(delta, &["type"]),
        "citations_delta" => {
            block.value.member("citations").items().extend(delta.get("citation").map(Part::from))
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn finish(mut stream: Accumulator) -> Result<Part, Unusable> {
    let stop = stream.only().take_stop()?;
    let content = stream.only().take_blocks(|block| block.text_of("type") == "tool_use")?;
    Ok(Part::object([("stop_reason", stop), ("content", content)]))
}
