//! The events of OpenAI's Responses API. The last one has the whole response.

use super::accumulator::{Accumulator, State, index_of};
use super::part::Part;
use crate::json::Json;
use crate::provider::Unusable;
use crate::provider::members::{entries, field, text_of};
use crate::provider::openai::is_call;
use crate::provider::stop::RESPONSES_ENDINGS;

pub(super) fn push(stream: &mut Accumulator, event: Json<'_>) -> Result<(), Unusable> {
    let index = index_of(event, "output_index");
    match (text_of(event, "type"), field(event, &["item", "response"])) {
        ("error", _) => return Err(Unusable::failed(field(event, &["error"]).unwrap_or(event))),
        ("response.failed" | "response.incomplete", response) => {
            let cause =
                field(field(response, &["incomplete_details"]), &["reason"]).or(field(response, &["error"]));
            return Err(Unusable::failed(cause.or(event.get("type")).unwrap_or(event)));
        }
        ("response.created", _) if !stream.tool_names.is_empty() => return Err(Unusable::another_message()),
        ("response.output_text.delta", _) => stream.say(None, text_of(event, "delta")),
        ("response.output_item.added", Some(item)) => {
            stream.only().stop = None;
            // A start that comes again opens nothing. The item's end replaces it whole, so no piece is doubled.
            let is_new = stream.only().open_call(index, text_of(item, "call_id"), Part::opened(item)).is_ok();
            if is_new && is_call(item) {
                stream.tool_names.push(text_of(item, "name").to_owned());
            }
        }
        ("response.output_item.done", Some(item)) => {
            let choice = stream.only();
            let position = choice
                .position(index)
                .filter(|at| index.is_some() || choice.blocks[*at].state == State::Open);
            let position = position.unwrap_or_else(|| choice.open(index, Part::Null));
            choice.blocks[position].value = item.into();
            choice.blocks[position].state = State::Closed;
        }
        // The Realtime API's name for it is `response.done`.
        ("response.completed" | "response.done", Some(response)) => {
            stream.only().stop_with(field(response, &["status"]), RESPONSES_ENDINGS);
            let mut whole = Part::opened(response);
            if entries(response.get("output")).next().is_none() {
                whole.remove("output");
            }
            stream.only().stop = Some(whole);
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn finish(mut stream: Accumulator) -> Result<Part, Unusable> {
    let mut response = stream.only().take_stop()?;
    if response.get("output").is_none() {
        *response.member("output") = stream.only().take_blocks(|item| item.get("call_id").is_some())?;
    }
    Ok(response)
}
