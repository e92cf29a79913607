//! The chunks of Chat Completions. Compatible servers leave out or repeat `index`, `id`, `name` and
//! `finish_reason`.

use std::collections::HashMap;

use aicf_core::json::{Json, Number, parse_json};

use super::accumulator::{Accumulator, Block, Choice, index_of};
use super::part::Part;
use crate::wire::provider::Unusable;
use crate::wire::provider::members::{entries, field, has_type, text_of};
use crate::wire::provider::openai_chat::{call_count, require_list};
use crate::wire::provider::stop::{CHAT_ENDINGS, check_native_stop, reject_error};

/// Members of a message that servers repeat whole in each chunk. A new value replaces the old one, whereas
/// any other text is appended.
const LABELS: [&str; 3] = ["role", "name", "channel"];
/// Members of nested objects whose text comes in pieces: `function_call.arguments` and `audio.transcript`.
const INNER_PIECES: [&str; 2] = ["arguments", "transcript"];

pub(super) fn push(stream: &mut Accumulator, chunk: Json<'_>) -> Result<(), Unusable> {
    let has_role =
        entries(chunk.get("choices")).any(|update| field(update.get("delta"), &["role"]).is_some());
    let may_begin = stream.responses.is_role_new(has_role);
    stream.identify(text_of(chunk, "id"), may_begin)?;
    for update in entries(chunk.get("choices")) {
        reject_error(update)?;
        let index = index_of(update, "index");
        for (key, piece) in update.get("delta").into_iter().flat_map(Json::members) {
            match key.text() {
                _ if piece.is_null() => {}
                "tool_calls" => {
                    require_list(piece)?;
                    let mut previous = None;
                    for call in piece.items() {
                        let is_apart = previous.is_some_and(|previous| are_whole_calls(previous, call));
                        let name = add_call(stream.choice(index), call, is_apart);
                        stream.tool_names.extend(name.map(str::to_owned));
                        previous = Some(call);
                    }
                }
                label if LABELS.contains(&label) => {
                    *stream.choice(index).message.member(label) = piece.into()
                }
                "content" => {
                    stream.say(index, piece.text());
                    for part in piece.items().filter(|part| has_type(*part, "text")) {
                        stream.say(index, text_of(part, "text"));
                    }
                    add_content(stream.choice(index).message.member("content"), piece);
                }
                name => join(stream.choice(index).message.member(name), piece),
            }
        }

        let choice = stream.choice(index);
        if call_count(update, "message") > choice.blocks.len() {
            return Err(Unusable::Invalid(
                "a chunk has its calls in `message`, and not in `delta`".to_owned(),
            ));
        }
        choice.stop_with(field(update, &["finish_reason"]), CHAT_ENDINGS);
        choice.fail_on(check_native_stop(update));
    }
    Ok(())
}

/// Whether two adjacent entries of one chunk's `tool_calls` are separate calls although neither has an id.
/// They are if each has a name, and arguments that look like a whole object.
fn are_whole_calls(first: Json<'_>, second: Json<'_>) -> bool {
    [first, second].iter().all(|call| {
        let arguments = text_of(call.get("function"), "arguments").trim();
        text_of(*call, "id").trim().is_empty()
            && !text_of(call.get("function"), "name").is_empty()
            && arguments.starts_with('{')
            && arguments.ends_with('}')
    })
}

/// Adds a piece of a call, and returns the tool's name if this piece is the first to give it. With
/// `is_apart`, the piece always begins a new call.
fn add_call<'a>(choice: &mut Choice, piece: Json<'a>, is_apart: bool) -> Option<&'a str> {
    let (kind, text_key) =
        if field(piece, &["custom"]).is_some() { ("custom", "input") } else { ("function", "arguments") };
    let index = index_of(piece, "index");
    let id = text_of(piece, "id").trim();
    let name = text_of(piece.get(kind), "name").trim();
    let arguments = field(piece.get(kind), &[text_key]).filter(|arguments| arguments.as_str() != Some(""));

    // The first piece of the first call can lack the index that the later ones have.
    let numbers_the_only_call = matches!(choice.blocks[..], [Block { index: None, .. }])
        && index == Some(Number::Signed(0))
        && (name.is_empty() || choice.by_id.contains_key(id));
    let continued = match choice.addressed(index, id) {
        _ if is_apart => None,
        None if index.is_none() || numbers_the_only_call => choice.blocks.len().checked_sub(1),
        addressed => addressed,
    };
    let differs = |known: &str, new: &str| !known.is_empty() && !new.is_empty() && known != new;
    let is_another_call = |call: &Part| {
        let known_name = call.get(kind).map_or("", |function| function.text_of("name"));
        !name.is_empty() && (differs(call.text_of("id").trim(), id) || differs(known_name, name))
    };
    let position = match continued.filter(|position| !is_another_call(&choice.blocks[*position].value)) {
        Some(position) => position,
        None if id.is_empty() && name.is_empty() && arguments.is_none() => return None,
        None => {
            let is_bare =
                |call: &Part| call.get(kind).is_some_and(|function| function.get(text_key).is_none());
            let earlier = continued.map(|position| &choice.blocks[position].value);
            if earlier.is_some_and(|earlier| is_bare(earlier) && !differs(earlier.text_of("id").trim(), id)) {
                choice.doubtful_names.push(name.to_owned());
            }
            choice.stop = None;
            choice.open(index, Part::object([("type", kind.into())]))
        }
    };

    let call = &mut choice.blocks[position].value;
    call.merge(piece, &["index", "id", "type", kind]);
    if call.text_of("id").is_empty() && !id.is_empty() {
        *call.member("id") = text_of(piece, "id").into();
        choice.by_id.insert(id.to_owned(), position);
    }
    let function = call.member(kind);
    if let Some(arguments) = arguments {
        choice.stop = None;
        match function.member(text_key) {
            joined @ Part::Null => *joined = arguments.into(),
            // Some servers send the whole call once more, after its pieces.
            Part::Text { text, .. }
                if !id.is_empty() && !name.is_empty() && is_same_object(text, arguments.text()) => {}
            joined @ Part::Text { .. } if arguments.as_str().is_some() => joined.append(Some(arguments)),
            // An object cannot be joined with anything. A list of both is refused as a call's arguments.
            joined @ Part::List(_) => joined.items().push(arguments.into()),
            joined => *joined = Part::List(vec![std::mem::take(joined), arguments.into()]),
        }
    }
    let is_new_name = function.text_of("name").is_empty() && !name.is_empty();
    if is_new_name {
        *function.member("name") = name.into();
    }
    is_new_name.then_some(name)
}

/// Whether both texts are whole JSON objects, and equal.
fn is_same_object(joined: &str, piece: &str) -> bool {
    // A much shorter piece is no repeat. That saves parsing a long text again for each of many small pieces.
    let whole = |text| parse_json(text).ok().filter(|document| document.root().is_object());
    piece.len() * 2 >= joined.len()
        && whole(piece).is_some_and(|piece| whole(joined).is_some_and(|joined| joined.root() == piece.root()))
}

/// Appends to the message's `content`. It stays a string until a piece comes as a list of typed parts, and is
/// a list from then on.
fn add_content(content: &mut Part, piece: Json<'_>) {
    let text_part = |text: Part| Part::object([("type", "text".into()), ("text", text)]);
    match content {
        Part::List(parts) if piece.as_str().is_some() => match parts.last_mut() {
            _ if piece.text().is_empty() => {}
            Some(last) if last.text_of("type") == "text" => last.member("text").append(Some(piece)),
            _ => parts.push(text_part(piece.into())),
        },
        Part::Text { text, .. } if piece.is_array() && !text.is_empty() => {
            *content = Part::List(vec![text_part(std::mem::take(content))]);
            join(content, piece);
        }
        _ => join(content, piece),
    }
}

/// Joins text to text and lists to lists.
fn join(joined: &mut Part, piece: Json<'_>) {
    if piece.as_str().is_some() {
        joined.append(Some(piece));
    } else if piece.is_array() {
        piece.items().for_each(|item| join_item(joined.items(), item));
    } else if piece.is_object() {
        // Only the first name of a legacy `function_call` is read.
        let name = if joined.text_of("name").is_empty() { "" } else { "name" };
        joined.merge(piece, &[&INNER_PIECES[..], &[name]].concat());
        for key in INNER_PIECES.into_iter().filter(|key| field(piece, &[key]).is_some()) {
            joined.member(key).append(piece.get(key));
        }
    } else {
        *joined = piece.into();
    }
}

/// Adds `item` to a list. It is merged into the last item if both are text or thinking, with the same `type`
/// and `index`, and the last item has no `signature` yet.
fn join_item(items: &mut Vec<Part>, item: Json<'_>) {
    const PIECES: [&str; 3] = ["text", "summary", "thinking"];
    let kind = text_of(item, "type");
    let is_joinable = ["text", "thinking", "reasoning.text", "reasoning.summary"].contains(&kind);
    let continues = |last: &&mut Part| {
        let index = match last.get("index") {
            Some(Part::Whole(index)) => index.root().as_number(),
            _ => None,
        };
        last.text_of("type") == kind
            && index == index_of(item, "index")
            && last.text_of("signature").is_empty()
    };
    match items.last_mut().filter(continues) {
        Some(last) if is_joinable => {
            last.update(item, &PIECES);
            for (key, piece) in
                item.members().filter(|(key, piece)| PIECES.contains(&key.text()) && !piece.is_null())
            {
                let joined = last.member(key.text());
                if piece.is_array() {
                    joined.items().extend(piece.items().map(Part::from));
                } else {
                    joined.append(Some(piece));
                }
            }
        }
        _ => items.push(if is_joinable { Part::opened(item) } else { item.into() }),
    }
}

/// Whether one of several calls has neither a name nor an id of its own. Its arguments probably belong to
/// another call, which would otherwise run without them.
fn has_stray_arguments(choice: &Choice) -> bool {
    let mut holders: HashMap<&str, usize> = HashMap::new();
    for block in &choice.blocks {
        *holders.entry(block.value.text_of("id").trim()).or_default() += 1;
    }
    let is_stray = |call: &Part| {
        let id = call.text_of("id").trim();
        call.get("function").is_some_and(|function| function.text_of("name").is_empty())
            && (id.is_empty() || holders[id] > 1)
    };
    choice.blocks.len() > 1 && choice.blocks.iter().any(|block| is_stray(&block.value))
}

pub(super) fn finish(mut stream: Accumulator) -> Result<Part, Unusable> {
    let has_call =
        |choice: &Choice| !choice.blocks.is_empty() || choice.message.get("function_call").is_some();
    let with_call = stream.choices.iter().find(|(_, choice)| has_call(choice)).map(|(index, _)| *index);
    let choice = stream.choice(with_call.flatten());
    let stop = choice.take_stop()?;
    if has_stray_arguments(choice) {
        return Err(Unusable::Lacks("name for one of its calls"));
    }
    let mut message = std::mem::take(&mut choice.message);
    *message.member("tool_calls") = choice.take_blocks(|_| false)?;
    let choice = Part::object([("finish_reason", stop), ("message", message)]);
    Ok(Part::object([("choices", Part::List(vec![choice]))]))
}
