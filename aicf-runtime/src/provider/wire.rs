//! What every provider's file supplies, and the pieces that they share.

use serde_json::{Value, json};

use super::CallId;
use crate::json::{Json, shown};

/// One provider's shapes.
pub(crate) struct Wire {
    /// The key of the tool list in a toolset's JSON.
    pub list_key: &'static str,
    pub keys_tools_by_name: bool,
    pub max_tools: Option<usize>,
    /// Whether a strict tool's optional properties were made required and nullable.
    pub strict_writes_nulls: bool,
    /// The tool's own name, where the provider may put something in front of it.
    pub unqualified_name: fn(&str) -> Option<&str>,
    pub read_call: for<'a> fn(Json<'a>) -> RawCall<'a>,
    /// The entries of a response that are calls for the host to run.
    pub find_calls: for<'a> fn(Json<'a>) -> Result<Vec<Json<'a>>, Unusable>,
    pub result: fn(&Answer<'_>) -> Value,
    /// The messages that carry one or more results.
    pub turn: fn(Vec<Value>) -> Vec<Value>,
    /// A new message with this text, where the provider has such a thing.
    pub message: fn(String) -> Option<Value>,
}

impl Wire {
    /// What most providers have in common.
    pub const fn new(
        read_call: for<'a> fn(Json<'a>) -> RawCall<'a>,
        find_calls: for<'a> fn(Json<'a>) -> Result<Vec<Json<'a>>, Unusable>,
        result: fn(&Answer<'_>) -> Value,
    ) -> Self {
        Self {
            list_key: "tools",
            keys_tools_by_name: false,
            max_tools: None,
            strict_writes_nulls: false,
            unqualified_name: |_| None,
            read_call,
            find_calls,
            result,
            turn: |results| results,
            message: |text| Some(json!({ "role": "user", "content": text })),
        }
    }
}

/// A call taken out of its envelope, with nothing checked yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct RawCall<'a> {
    pub id: Option<Json<'a>>,
    pub name: Option<Json<'a>>,
    pub arguments: Option<Json<'a>>,
    /// Why it must not run, whatever it holds.
    pub objection: Option<&'static str>,
}

impl<'a> RawCall<'a> {
    /// Reads the id, the name and the arguments from these keys of `object`.
    pub fn from_keys(object: Option<Json<'a>>, [id, name, arguments]: [&str; 3]) -> Self {
        let get = |key| field(object, &[key]);
        Self { id: get(id), name: get(name), arguments: get(arguments), objection: None }
    }

    pub fn unless(self, is_objectionable: bool, objection: &'static str) -> Self {
        Self { objection: self.objection.or(is_objectionable.then_some(objection)), ..self }
    }

    /// Objects to a call whose `type` is stated and is not `expected`.
    pub fn of_type(self, call: Json<'_>, expected: &str) -> Self {
        self.unless(
            field(call, &["type"]).is_some() && !has_type(call, expected),
            "it is not a function call for the host to run",
        )
    }
}

/// Why no call of a response may run.
pub(crate) enum Unusable {
    /// It is not this provider's response: it lacks what is named.
    Lacks(&'static str),
    /// It was truncated, filtered or failed, as this value says.
    Stopped(String),
}

impl Unusable {
    pub fn stopped(signal: Json<'_>) -> Self {
        Self::Stopped(shown(signal))
    }
}

/// The member under the first of `names` that is there and is not null.
pub fn field<'a>(object: impl Into<Option<Json<'a>>>, names: &[&str]) -> Option<Json<'a>> {
    let object = object.into()?;
    names.iter().find_map(|name| object.get(name).filter(|value| !value.is_null()))
}

/// The items of an array that may be absent.
pub fn entries(list: Option<Json<'_>>) -> impl Iterator<Item = Json<'_>> {
    list.into_iter().flat_map(Json::items)
}

pub fn has_type(entry: Json<'_>, name: &str) -> bool {
    entry.get("type").is_some_and(|found| found.text() == name)
}

pub fn is_true(object: Json<'_>, name: &str) -> bool {
    object.get(name).and_then(Json::as_bool) == Some(true)
}

/// Fails on an API's error body.
pub fn reject_error(response: Json<'_>) -> Result<(), Unusable> {
    field(response, &["error"])
        .map_or(Ok(()), |error| Err(Unusable::stopped(field(error, &["message"]).unwrap_or(error))))
}

/// Fails unless the stop signal is there and is one of `complete`. An unknown one may mean anything.
pub fn require_stop(
    signal: Option<Json<'_>>,
    lacking: &'static str,
    complete: &[&str],
) -> Result<(), Unusable> {
    let signal = signal.ok_or(Unusable::Lacks(lacking))?;
    if complete.iter().any(|name| name.eq_ignore_ascii_case(signal.text())) {
        Ok(())
    } else {
        Err(Unusable::stopped(signal))
    }
}

/// For frameworks, which pass on any model's stop signal, or none.
pub fn check_relayed_stop(signal: Option<Json<'_>>) -> Result<(), Unusable> {
    const COMPLETE: &[&str] = &[
        "stop",
        "tool_calls",
        "tool-calls",
        "toolcalls",
        "tool_call",
        "function_call",
        "tool_use",
        "end_turn",
        "stop_sequence",
        "pause_turn",
        "completed",
        "complete",
    ];
    if signal.is_some() { require_stop(signal, "", COMPLETE) } else { Ok(()) }
}

/// What to tell the model about one call.
pub(crate) struct Answer<'a> {
    pub id: Option<&'a CallId>,
    pub name: &'a str,
    /// The output, or `{"error": {"code", "message"}}`.
    pub payload: Json<'a>,
    /// The output alone, of a call that completed.
    pub output: Option<Json<'a>>,
    pub is_error: bool,
    /// Whether the call named no tool on offer, or could not be read at all.
    pub is_unknown_tool: bool,
}

impl Answer<'_> {
    /// The id for an API that takes only a string. Some compatible servers send calls without one.
    pub fn id_text(&self) -> String {
        self.id.map(CallId::to_string).unwrap_or_default()
    }
}
