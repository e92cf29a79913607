//! The events of OpenAI's Responses API. The last one has the whole response.

use std::collections::HashSet;

use aicf_core::json::Json;

use super::accumulator::{Accumulator, Block, Choice, Index, State, index_of};
use super::part::Part;
use crate::wire::provider::Unusable;
use crate::wire::provider::members::{entries, field, text_of};
use crate::wire::provider::openai::called_tool;
use crate::wire::provider::stop::RESPONSES_ENDINGS;

pub(super) fn push(stream: &mut Accumulator, event: Json<'_>) -> Result<(), Unusable> {
    let index = index_of(event, "output_index");
    match (text_of(event, "type"), field(event, &["item", "response"])) {
        ("response.failed" | "response.incomplete", response) => {
            let cause =
                field(field(response, &["incomplete_details"]), &["reason"]).or(field(response, &["error"]));
            return Err(Unusable::failed(cause.or(event.get("type")).unwrap_or(event)));
        }
        ("response.created", _) if !stream.tool_names.is_empty() => return Err(Unusable::another_message()),
        ("response.output_text.delta", _) => stream.say(None, text_of(event, "delta")),
        ("response.output_item.added", Some(item)) => {
            stream.only().stop = None;
            // A repeated `added` event for the same call is ignored. That is safe here, because the `done`
            // event replaces the whole item, so no arguments are doubled.
            let is_new = stream.only().open_call(index, text_of(item, "call_id"), Part::opened(item)).is_ok();
            if is_new {
                stream.tool_names.extend(called_tool(item).map(str::to_owned));
            }
        }
        // Argument deltas are not collected, since `response.output_item.done` has the whole arguments. A
        // placeholder is opened so that a call whose `added` and `done` are both missing is noticed.
        ("response.function_call_arguments.delta", _)
            if index.is_some() && stream.only().position(index).is_none() =>
        {
            stream.only().open(index, unfinished_call());
        }
        ("response.output_item.done", Some(item)) => close(stream.only(), index, item),
        // The Realtime API calls this event `response.done`.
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

/// Handles `response.output_item.done` by closing the item's block. A repeat of the event changes nothing.
fn close(choice: &mut Choice, index: Index, item: Json<'_>) {
    let id = text_of(item, "call_id");
    let position = match choice.addressed(index, id) {
        Some(known) if is_same_item(&choice.blocks[known], item) => known,
        // A different item under a known index may be another call or a revision of the first. An open
        // placeholder makes `finish` fail, unless the last event's `output` settles it.
        Some(_) if index.is_some() => {
            choice.open(index, unfinished_call());
            return;
        }
        _ => choice.open(index, Part::Null),
    };
    choice.by_id.insert(id.to_owned(), position);
    choice.blocks[position].value = item.into();
    choice.blocks[position].state = State::Closed;
}

fn is_same_item(block: &Block, item: Json<'_>) -> bool {
    match &block.value {
        Part::Whole(ended) if block.index.is_none() && field(item, &["call_id"]).is_none() => {
            ended.root() == item
        }
        Part::Whole(ended) => ["call_id", "name", "arguments"]
            .iter()
            .all(|key| field(ended.root(), &[key]) == field(item, &[key])),
        begun => ["", text_of(item, "call_id")].contains(&begun.text_of("call_id")),
    }
}

fn unfinished_call() -> Part {
    Part::object([("call_id", "".into())])
}

fn call_count(choice: &Choice) -> usize {
    let calls = choice.by_id.iter().filter(|(id, _)| !id.is_empty());
    calls.map(|(_, position)| position).collect::<HashSet<_>>().len()
}

pub(super) fn finish(mut stream: Accumulator) -> Result<Part, Unusable> {
    let mut response = stream.only().take_stop()?;
    if let Some(Part::Whole(output)) = response.get("output") {
        let calls = output.root().items().filter(|item| !text_of(*item, "call_id").is_empty());
        if calls.count() < call_count(stream.only()) {
            return Err(Unusable::Lacks("item in its last event for one of its calls"));
        }
    } else {
        *response.member("output") = stream.only().take_blocks(|item| item.get("call_id").is_some())?;
    }
    Ok(response)
}
