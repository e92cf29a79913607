//! What every provider's file supplies.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::echo::Echo;
use super::raw_call::RawCall;
use super::stop::Unusable;

/// How to read one provider's calls and responses, and how to write its results and request options.
pub(crate) struct Shapes {
    pub max_tools: Option<usize>,
    /// Whether strict mode makes a tool's optional properties required and nullable, so that the model writes
    /// `null` for a property that it means to leave out.
    pub strict_writes_nulls: bool,
    /// Whether results are paired with calls by id, so that a blank or repeated id has to be replaced.
    pub needs_ids: bool,
    /// Strips a prefix that the provider puts on tool names, such as Semantic Kernel's plugin name. It gives
    /// `None` if the name has no such prefix.
    pub unqualified_name: fn(&str) -> Option<&str>,
    pub read_call: for<'a> fn(Json<'a>) -> RawCall<'a>,
    /// The entries of a response that are calls for the host to run.
    pub find_calls: for<'a> fn(Json<'a>) -> Result<Vec<Json<'a>>, Unusable>,
    /// The messages to append to the conversation, copied from a response that `find_calls` has accepted.
    pub turn: fn(Json<'_>, &Echo) -> Vec<Value>,
    pub result: fn(Answer<'_>) -> Value,
    /// Like `result`, but writes JSON text directly. Only MCP has this, since a server sends that text
    /// unchanged.
    pub result_text: Option<fn(Answer<'_>) -> String>,
    /// The part that shows media to the model, where the provider has one for its type.
    pub media_part: fn(&Attachment<'_>) -> Option<Value>,
    /// The messages that carry one or more results.
    pub carry: fn(Vec<Value>) -> Vec<Value>,
    /// A new user message with this text, or `None` if the provider has no messages, as on MCP.
    pub message: fn(String) -> Option<Value>,
    /// The `tool_choice` that forces a call to this tool.
    pub force: fn(&str) -> Option<Value>,
    /// The `tool_choice` that leaves the model a choice among these tools.
    pub allow: fn(&[&str]) -> Option<Value>,
    pub cache_mark: Option<CacheMark>,
}

/// Where a tool list says that it may be cached. Each function takes the time to live, if one is stated.
pub(crate) enum CacheMark {
    /// A member of the last tool.
    Member(&'static str, fn(Option<&str>) -> Value),
    /// An entry after the last tool.
    Entry(fn(Option<&str>) -> Value),
}

impl Shapes {
    /// Takes the four functions that every provider needs. The other fields get the most common values.
    pub const fn new(
        read_call: for<'a> fn(Json<'a>) -> RawCall<'a>,
        find_calls: for<'a> fn(Json<'a>) -> Result<Vec<Json<'a>>, Unusable>,
        turn: fn(Json<'_>, &Echo) -> Vec<Value>,
        result: fn(Answer<'_>) -> Value,
    ) -> Self {
        Self {
            max_tools: None,
            strict_writes_nulls: false,
            needs_ids: true,
            unqualified_name: |_| None,
            read_call,
            find_calls,
            turn,
            result,
            result_text: None,
            media_part: |_| None,
            carry: |results| results,
            message: |text| Some(json!({ "role": "user", "content": text })),
            force: |_| None,
            allow: |_| None,
            cache_mark: None,
        }
    }
}
