//! The events of Bedrock's ConverseStream, as SDKs decode them: each has one member, named for its kind.

use aicf_core::json::Json;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::accumulator::{Accumulator, State, argument_text, index_of};
use super::part::Part;
use crate::wire::provider::Unusable;
use crate::wire::provider::members::{entries, field, has_type, text_of};
use crate::wire::provider::stop::BEDROCK_ENDINGS;

pub(super) fn push(stream: &mut Accumulator, event: Json<'_>) -> Result<(), Unusable> {
    for (kind, body) in event.members().filter(|(_, body)| !body.is_null()) {
        let index = index_of(body, "contentBlockIndex");
        match kind.text() {
            "messageStart" if !stream.only().blocks.is_empty() => {
                return Err(Unusable::another_message());
            }
            "contentBlockStart" => {
                let Some(start) = field(body, &["start"]) else { continue };
                let mut block = Part::opened(start);
                if let Some(call) = field(start, &["toolUse"]) {
                    *block.member("toolUse").member("input") =
                        field(call, &["input"]).map_or("".into(), Part::from);
                    if !has_type(call, "server_tool_use") {
                        stream.tool_names.push(text_of(call, "name").to_owned());
                    }
                }
                stream.only().stop = None;
                let id = field(start, &["toolUse"]).map_or("", |call| text_of(call, "toolUseId"));
                stream.only().open_call(index, id, block)?;
            }
            "contentBlockDelta" => {
                let Some(delta) = field(body, &["delta"]) else { continue };
                stream.say(None, text_of(delta, "text"));
                let choice = stream.only();
                // Only calls get a `contentBlockStart`, so any other block begins with its first delta.
                let position = choice.position(index).unwrap_or_else(|| choice.open(index, Part::object([])));
                choice.blocks[position].state = State::Open;
                add_delta(&mut choice.blocks[position].value, delta)?;
            }
            "contentBlockStop" => {
                stream.only().block(index).into_iter().for_each(|block| block.state = State::Closed)
            }
            "messageStop" => stream.only().stop_with(field(body, &["stopReason"]), BEDROCK_ENDINGS),
            kind if kind.ends_with("Exception") => return Err(Unusable::failed(body)),
            _ => {}
        }
    }
    Ok(())
}

fn add_delta(block: &mut Part, delta: Json<'_>) -> Result<(), Unusable> {
    for (kind, piece) in delta.members().filter(|(_, piece)| !piece.is_null()) {
        match kind.text() {
            "text" => block.member("text").append(Some(piece)),
            "toolUse" => block.member("toolUse").member("input").append(argument_text(piece, "input")?),
            "toolResult" => block
                .member("toolResult")
                .member("content")
                .items()
                .extend(entries(Some(piece)).map(Part::from)),
            "image" => {
                block.member("image").update(piece, &["source"]);
                match field(piece, &["source"]).map(|source| (source, field(source, &["bytes"]))) {
                    Some((_, Some(bytes))) => {
                        append_bytes(block.member("image").member("source").member("bytes"), bytes)?
                    }
                    Some((source, None)) => *block.member("image").member("source") = source.into(),
                    None => {}
                }
            }
            "citation" => block.member("citationsContent").member("citations").items().push(piece.into()),
            "reasoningContent" => {
                let reasoning = block.member("reasoningContent");
                for (key, text) in piece.members().filter(|(_, text)| !text.is_null()) {
                    match key.text() {
                        "redactedContent" => append_bytes(reasoning.member("redactedContent"), text)?,
                        name => reasoning.member("reasoningText").member(name).append(Some(text)),
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Joins two runs of bytes that are both written as base64. Each has its own padding, so the last group of `joined` is
/// decoded, and encoded again with `piece`.
fn append_bytes(joined: &mut Part, piece: Json<'_>) -> Result<(), Unusable> {
    match joined {
        Part::Text { text, .. } if text.ends_with('=') => {
            let last_group = text.split_off(text.floor_char_boundary(text.len().saturating_sub(4)));
            let decode = |text| {
                BASE64_STANDARD.decode(text).map_err(|_| {
                    Unusable::Invalid("a piece of an image or of redacted reasoning is not base64".to_owned())
                })
            };
            BASE64_STANDARD
                .encode_string([decode(last_group.as_str())?, decode(piece.text())?].concat(), text);
        }
        _ => joined.append(Some(piece)),
    }
    Ok(())
}

pub(super) fn finish(mut stream: Accumulator) -> Result<Part, Unusable> {
    let stop = stream.only().take_stop()?;
    let mut content = stream.only().take_blocks(|block| block.get("toolUse").is_some())?;
    // A Bedrock block may have only one member, so cited text moves inside `citationsContent`.
    for block in content.items().iter_mut().filter(|block| block.get("citationsContent").is_some()) {
        let text = block.remove("text").map(|text| Part::object([("text", text)]));
        block.member("citationsContent").member("content").items().extend(text);
    }
    content.items().retain(|block| !matches!(block, Part::Object(members) if members.is_empty()));
    let message = Part::object([("content", content)]);
    Ok(Part::object([("stopReason", stop), ("output", Part::object([("message", message)]))]))
}
