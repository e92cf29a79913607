//! What every provider's file supplies.

use aicf_core::json::Json;
use serde_json::{Value, json};

use super::answer::{Answer, Attachment};
use super::echo::Echo;
use super::raw_call::RawCall;
use super::stop::Unusable;

/// One provider's shapes.
pub(crate) struct Shapes {
    pub max_tools: Option<usize>,
    /// Whether a strict tool's optional properties were made required and nullable.
    pub strict_writes_nulls: bool,
    /// Whether a result is paired with its call by an id that the host may choose.
    pub needs_ids: bool,
    /// The tool's own name, where the provider may put something in front of it.
    pub unqualified_name: fn(&str) -> Option<&str>,
    pub read_call: for<'a> fn(Json<'a>) -> RawCall<'a>,
    /// The entries of a response that are calls for the host to run.
    pub find_calls: for<'a> fn(Json<'a>) -> Result<Vec<Json<'a>>, Unusable>,
    /// The model's turn in a response that `find_calls` has accepted.
    pub turn: fn(Json<'_>, &Echo) -> Vec<Value>,
    pub result: fn(Answer<'_>) -> Value,
    /// The same as text, where a host sends it as it is.
    pub result_text: Option<fn(Answer<'_>) -> String>,
    /// The part that shows media to the model, where the provider has one for its type.
    pub media_part: fn(&Attachment<'_>) -> Option<Value>,
    /// The messages that carry one or more results.
    pub carry: fn(Vec<Value>) -> Vec<Value>,
    /// A new message with this text, where the provider has such a thing.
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
    /// What most providers have in common.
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
