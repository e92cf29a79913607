//! The events of Gemini's Interactions API. Each step has a start, deltas and a stop.

use aicf_core::json::Json;

use super::accumulator::{Accumulator, State, argument_text, index_of};
use super::part::Part;
use crate::wire::provider::Unusable;
use crate::wire::provider::members::{entries, field, has_type, text_of};
use crate::wire::provider::stop::{INTERACTIONS_ENDINGS, reject_error};

pub(super) fn push(stream: &mut Accumulator, event: Json<'_>) -> Result<(), Unusable> {
    let index = index_of(event, "index");
    match (text_of(event, "event_type"), field(event, &["step", "delta", "interaction"])) {
        ("error", _) => return Err(Unusable::failed(event)),
        ("interaction.created", _) if !stream.only().blocks.is_empty() => {
            return Err(Unusable::another_message());
        }
        ("step.start", Some(step)) => {
            stream.only().stop = None;
            note(stream, step);
            stream.only().open_call(index, text_of(step, "id"), Part::opened(step))?;
        }
        ("step.delta", Some(delta)) => {
            let step = stream.only().block(index).ok_or(Unusable::Lacks("start to one of its steps"))?;
            step.state = State::Open;
            add_delta(&mut step.value, delta)?;
            if step.value.text_of("type") == "model_output" && has_type(delta, "text") {
                stream.say(None, text_of(delta, "text"));
            }
        }
        ("step.stop", _) => {
            stream.only().block(index).into_iter().for_each(|step| step.state = State::Closed)
        }
        ("interaction.completed", Some(interaction)) => {
            reject_error(interaction)?;
            // A server may send the steps only here.
            for step in entries(interaction.get("steps").filter(|_| stream.only().blocks.is_empty())) {
                note(stream, step);
                let position = stream.only().open(None, step.into());
                stream.only().blocks[position].state = State::Closed;
            }
            stream.only().stop_with(field(interaction, &["status"]), INTERACTIONS_ENDINGS);
        }
        _ => {}
    }
    Ok(())
}

/// Adds what a step starts with to the stream's visible text and tool names.
fn note(stream: &mut Accumulator, step: Json<'_>) {
    match text_of(step, "type") {
        "function_call" => stream.tool_names.push(text_of(step, "name").to_owned()),
        "model_output" => {
            entries(step.get("content")).for_each(|part| stream.say(None, text_of(part, "text")))
        }
        _ => {}
    }
}

fn add_delta(step: &mut Part, delta: Json<'_>) -> Result<(), Unusable> {
    match text_of(delta, "type") {
        "arguments_delta" => step.member("arguments").append(argument_text(delta, "arguments")?),
        "text" | "image" | "audio" | "document" | "video" => {
            add_content(step.member("content").items(), delta)
        }
        "thought_summary" => {
            field(delta, &["content"])
                .inspect(|content| add_content(step.member("summary").items(), *content));
        }
        "text_annotation_delta" => {
            let text = step.member("content").items().iter_mut().rfind(|part| part.text_of("type") == "text");
            if let Some(text) = text {
                text.member("annotations").items().extend(entries(delta.get("annotations")).map(Part::from));
            }
        }
        kind if kind == "thought_signature" || kind == step.text_of("type") => step.update(delta, &["type"]),
        _ => {}
    }
    Ok(())
}

/// Text goes on the last part if that is text too. Anything else is a part of its own.
fn add_content(parts: &mut Vec<Part>, piece: Json<'_>) {
    match parts.last_mut().filter(|last| last.text_of("type") == "text" && has_type(piece, "text")) {
        Some(last) => last.member("text").append(piece.get("text")),
        None => parts.push(Part::opened(piece)),
    }
}

pub(super) fn finish(mut stream: Accumulator) -> Result<Part, Unusable> {
    let status = stream.only().take_stop()?;
    let steps = stream.only().take_blocks(|step| step.text_of("type") == "function_call")?;
    Ok(Part::object([("status", status), ("steps", steps)]))
}
