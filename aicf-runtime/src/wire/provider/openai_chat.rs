//! OpenAI's Chat Completions API, and the servers that are compatible with it.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::Answer;
use super::echo::Echo;
use super::members::{chosen, entries, field, has_type, text_of};
use super::stop::{CHAT_ENDINGS, check_native_stop, reject_error, require_stop};
use super::{RawCall, Shapes, Unusable};
use crate::arguments::Arguments;

pub(super) static SHAPES: Shapes = Shapes {
    max_tools: Some(128),
    strict_writes_nulls: true,
    force: |name| Some(function_named(name)),
    allow: |names| {
        let tools: Vec<_> = names.iter().map(|name| function_named(name)).collect();
        Some(json!({ "type": "allowed_tools", "allowed_tools": { "mode": "auto", "tools": tools } }))
    },
    ..Shapes::new(read_call, find_calls, turn, result)
};

fn function_named(name: &str) -> Value {
    json!({ "type": "function", "function": { "name": name } })
}

pub(super) fn read_call(call: Json<'_>) -> RawCall<'_> {
    let is_custom = has_type(call, "custom");
    let keys = if is_custom { ["id", "name", "input"] } else { ["id", "name", "arguments"] };
    RawCall::from_keys(call.get(if is_custom { "custom" } else { "function" }), keys)
        .with_id_at(call, "id")
        .of_type(call, "function")
        .foreign_if(is_custom, "it calls a custom tool")
}

fn tool_calls<'a>(choice: impl Into<Option<Json<'a>>>) -> impl Iterator<Item = Json<'a>> {
    entries(field(field(choice, &["message"]), &["tool_calls"]))
}

/// How many calls a choice has under `key`, which is `message` or `delta`. A `tool_calls` that is a non-empty
/// object or string counts as one call.
pub(crate) fn call_count<'a>(choice: impl Into<Option<Json<'a>>>, key: &str) -> usize {
    let calls = field(field(choice, &[key]), &["tool_calls"]);
    calls.map_or(0, |calls| calls.items().count() + usize::from(require_list(calls).is_err()))
}

/// Fails if `tool_calls` is a non-empty object or string. Reading that as an empty list would lose a call.
pub(crate) fn require_list(calls: Json<'_>) -> Result<(), Unusable> {
    if calls.members().next().is_some() || !calls.text().is_empty() {
        return Err(Unusable::Invalid("`tool_calls` is not a list".to_owned()));
    }
    Ok(())
}

fn legacy_name<'a>(choice: impl Into<Option<Json<'a>>>) -> &'a str {
    text_of(field(field(choice, &["message"]), &["function_call"]), "name")
}

fn choice(response: Json<'_>) -> Option<Json<'_>> {
    chosen(response.get("choices"), |choice| {
        call_count(choice, "message") > 0 || !legacy_name(choice).is_empty()
    })
}

fn find_calls(response: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    reject_error(response)?;
    let choice = choice(response);
    reject_error(choice)?;
    require_stop(field(choice, &["finish_reason"]), "`finish_reason`", CHAT_ENDINGS)?;
    check_native_stop(choice)?;
    let message = field(choice, &["message"]).ok_or(Unusable::Lacks("`message`"))?;
    field(message, &["tool_calls"]).map_or(Ok(()), require_list)?;
    if call_count(choice, "delta") > call_count(choice, "message") {
        return Err(Unusable::Lacks("`message` with the calls of its `delta`"));
    }

    let legacy = field(message, &["function_call"]);
    let repeats_it = |call: Json<'_>| is_same_function(call.get("function"), legacy);
    if !legacy_name(choice).is_empty() && !tool_calls(choice).any(repeats_it) {
        let message =
            "the response has a legacy `function_call`; send the tools as `tools`, not as `functions`";
        return Err(Unusable::Invalid(message.to_owned()));
    }
    Ok(tool_calls(choice).collect())
}

/// Whether the legacy `function_call` is only a copy of `function`, from an entry of `tool_calls`. Some
/// servers repeat their first call there, with its arguments reformatted, truncated or left out.
fn is_same_function(function: Option<Json<'_>>, legacy: Option<Json<'_>>) -> bool {
    let arguments = |function| Arguments::from_member(field(function, &["arguments"]), usize::MAX).ok();
    let own = arguments(legacy).filter(|own| own.document.root().count() > 0);
    let is_mirrored = |own: Arguments<'_>| {
        arguments(function).is_some_and(|theirs| theirs.document.root() == own.document.root())
    };
    text_of(function, "name") == text_of(legacy, "name") && own.is_none_or(is_mirrored)
}

fn turn(response: Json<'_>, echo: &Echo) -> Vec<Value> {
    let Some(Value::Object(mut message)) =
        echo.blocks(field(choice(response), &["message"]).into_iter()).pop()
    else {
        return Vec::new();
    };
    // A request may not have an empty list of calls.
    message.retain(|_, member| member.as_array().is_none_or(|list| !list.is_empty()));
    message.remove("function_call");
    message.insert("role".to_owned(), "assistant".into());
    match message.get_mut("tool_calls").and_then(Value::as_array_mut) {
        Some(calls) => calls.iter_mut().for_each(standardize),
        None => drop(message.entry("content").or_insert_with(|| "".into())),
    }
    vec![message.into()]
}

/// Puts a call into the form that a request needs. Some servers leave out its `type`, or give its arguments
/// as an object instead of as JSON text.
fn standardize(call: &mut Value) {
    let Some(function) = call.get_mut("function").and_then(Value::as_object_mut) else { return };
    let arguments = function.entry("arguments").or_insert(Value::Null);
    match arguments {
        Value::String(text) if !text.trim().is_empty() => {}
        Value::String(_) | Value::Null => *arguments = "{}".into(),
        _ => *arguments = arguments.to_string().into(),
    }
    call["type"] = "function".into();
}

fn result(answer: Answer<'_>) -> Value {
    json!({ "role": "tool", "tool_call_id": answer.id_text(), "content": answer.payload.to_text() })
}
