//! The chunks of Gemini's `streamGenerateContent`, each of which has the form of a response.

use aicf_core::json::Json;

use super::accumulator::{Accumulator, Block, Choice, State, index_of};
use super::json_path;
use super::part::Part;
use crate::wire::provider::Unusable;
use crate::wire::provider::gemini::{
    finish_reason, function_call, partial_arguments, parts, reject_failure, will_continue,
};
use crate::wire::provider::members::{entries, field, is_true, text_of};

const CALL_KEYS: [&str; 2] = ["functionCall", "function_call"];
const PIECE_KEYS: [&str; 4] = ["partialArgs", "partial_args", "willContinue", "will_continue"];
const VALUE_KEYS: [&str; 6] =
    ["stringValue", "string_value", "numberValue", "number_value", "boolValue", "bool_value"];

pub(super) fn push(stream: &mut Accumulator, chunk: Json<'_>) -> Result<(), Unusable> {
    reject_failure(chunk)?;
    stream.identify(field(chunk, &["responseId", "response_id"]).map_or("", Json::text), true)?;
    for candidate in entries(chunk.get("candidates")) {
        let index = index_of(candidate, "index");
        for part in parts(candidate) {
            if let Some(call) = function_call(part) {
                stream.tool_names.extend(field(call, &["name"]).map(|name| name.text().to_owned()));
                add_call(stream.choice(index), part, call)?;
            } else {
                if !is_true(part, &["thought"]) {
                    stream.say(index, text_of(part, "text"));
                }
                add_other(stream.choice(index), part);
            }
        }
        // Gemini may send `STOP` and then continue, so the last finish reason decides.
        if let Some(reason) = finish_reason(candidate).filter(|reason| reason.as_str() != Some("")) {
            stream.choice(index).stop = Some(reason.into());
        }
    }
    Ok(())
}

/// Adds a part that is not a call. Plain text is joined to the plain text before it. Any other part stays
/// separate, because a thought signature belongs to the exact part that it came with.
fn add_other(choice: &mut Choice, part: Json<'_>) {
    let is_plain = part.members().all(|(key, member)| key.text() == "text" || member.is_null());
    match choice.blocks.last_mut().map(|block| &mut block.value) {
        _ if is_plain && text_of(part, "text").is_empty() => {}
        Some(Part::Object(last)) if is_plain && last.len() == 1 && last.contains_key("text") => {
            last.values_mut().for_each(|text| text.append(part.get("text")));
        }
        _ => choice.blocks.push(Block { index: None, value: Part::opened(part), state: State::Closed }),
    }
}

/// A call comes whole, or on Vertex in pieces, of which only the first has a name.
fn add_call(choice: &mut Choice, part: Json<'_>, call: Json<'_>) -> Result<(), Unusable> {
    let unfinished = choice.position(None).filter(|position| choice.blocks[*position].state == State::Open);
    let position = match unfinished {
        Some(position) if field(call, &["name"]).is_none() => position,
        _ if call.members().all(|(_, member)| member.is_null()) => {
            // An empty last piece can still bring the call's signature.
            choice.block(None).into_iter().for_each(|block| block.value.update(part, &CALL_KEYS));
            return Ok(());
        }
        _ => choice.open(None, Part::object([])),
    };
    choice.stop = None;
    let block = &mut choice.blocks[position];
    block.value.update(part, &CALL_KEYS);
    let joined = block.value.member("functionCall");
    joined.update(call, &PIECE_KEYS);
    for piece in entries(partial_arguments(call)) {
        let path = field(piece, &["jsonPath", "json_path"]).filter(|path| path.flaw().is_none());
        let place = path.and_then(|path| json_path::place(joined.member("args"), path.text()));
        let place = place
            .ok_or_else(|| Unusable::Invalid("a piece of a call has a path that leads nowhere".to_owned()))?;
        let value = VALUE_KEYS
            .iter()
            .filter_map(|key| piece.get(key))
            .find(|value| !value.is_null() || value.flaw().is_some());
        match value {
            Some(text) if text.as_str().is_some() => place.append(value),
            Some(value) => *place = value.into(),
            None if field(piece, &["nullValue", "null_value"]).is_some() => *place = Part::Null,
            None => {}
        }
    }
    if !will_continue(call) && !entries(partial_arguments(call)).last().is_some_and(will_continue) {
        block.state = State::Closed;
    }
    Ok(())
}

pub(super) fn finish(stream: Accumulator) -> Result<Part, Unusable> {
    let mut candidates = Vec::new();
    for mut choice in stream.choices.into_values() {
        let content = Part::object([("parts", choice.take_blocks(|_| true)?)]);
        candidates
            .push(Part::object([("finishReason", choice.stop.unwrap_or_default()), ("content", content)]));
    }
    Ok(Part::object([("candidates", Part::List(candidates))]))
}
