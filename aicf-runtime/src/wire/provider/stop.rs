//! Whether a response shows that it is whole.

use aicf_core::json::{Json, shown};

use super::members::field;

/// Chat's normal endings. A named `tool_choice` ends with `stop`; the last four come from other servers.
pub(crate) const CHAT_ENDINGS: &[&str] = &["tool_calls", "stop", "tool_call", "eos", "eos_token", ""];

pub(crate) const ANTHROPIC_ENDINGS: &[&str] =
    &["tool_use", "end_turn", "stop_sequence", "pause_turn", "compaction"];
pub(crate) const BEDROCK_ENDINGS: &[&str] = &["tool_use", "end_turn", "stop_sequence"];
pub(crate) const RESPONSES_ENDINGS: &[&str] = &["completed"];

/// What frameworks pass on from other models than Chat's, or write themselves.
const RELAYED_ENDINGS: &[&str] = &[
    "tool-calls",
    "toolcalls",
    "function_call",
    "tool_use",
    "end_turn",
    "stop_sequence",
    "pause_turn",
    "compaction",
    "completed",
    "complete",
];

/// Why no call of a response may run.
#[derive(Clone, Debug)]
pub(crate) enum Unusable {
    /// It is unfinished or is not this provider's response: it lacks what is named.
    Lacks(&'static str),
    /// It was truncated, filtered or failed, as this value says.
    Stopped(String),
    /// It cannot be read, for this reason.
    Invalid(String),
}

impl Unusable {
    pub fn stopped(signal: Json<'_>) -> Self {
        Self::Stopped(shown(signal))
    }

    pub fn another_message() -> Self {
        Self::Stopped("the start of another message".to_owned())
    }

    pub fn failed(error: Json<'_>) -> Self {
        Self::stopped(field(error, &["message"]).unwrap_or(error))
    }
}

/// Fails on an API's error body.
pub(crate) fn reject_error<'a>(response: impl Into<Option<Json<'a>>>) -> Result<(), Unusable> {
    field(response, &["error"]).map_or(Ok(()), |error| Err(Unusable::failed(error)))
}

/// Fails unless the stop signal is there and is one of `complete`. An unknown one may mean anything.
pub(crate) fn require_stop(
    signal: Option<Json<'_>>,
    lacking: &'static str,
    complete: &[&str],
) -> Result<(), Unusable> {
    let signal = signal.ok_or(Unusable::Lacks(lacking))?;
    let is_complete = |text: &str| complete.iter().any(|name| name.eq_ignore_ascii_case(text));
    if signal.as_str().is_some_and(is_complete) { Ok(()) } else { Err(Unusable::stopped(signal)) }
}

/// Fails if a router says that the model behind it was cut off, whatever the router made of that.
pub(crate) fn check_native_stop<'a>(holder: impl Into<Option<Json<'a>>>) -> Result<(), Unusable> {
    check_raw_stop(field(holder, &["native_finish_reason"]))
}

/// Fails if the signal of an unknown model speaks of a cut.
pub(crate) fn check_raw_stop(signal: Option<Json<'_>>) -> Result<(), Unusable> {
    let Some(signal) = signal else { return Ok(()) };
    let text = signal.text().to_ascii_lowercase();
    let is_cut_off = ["length", "tokens", "filter"].iter().any(|word| text.contains(word));
    if is_cut_off { Err(Unusable::stopped(signal)) } else { Ok(()) }
}

/// For frameworks, which pass on any model's stop signal, or none. Merging a stream's chunks may have
/// repeated it, as in `stopstop`.
pub(crate) fn check_relayed_stop(signal: Option<Json<'_>>) -> Result<(), Unusable> {
    let Some(signal) = signal else { return Ok(()) };
    let is_repetition_of = |text: &str, ending: &str| {
        !ending.is_empty()
            && text.as_bytes().chunks(ending.len()).all(|chunk| chunk.eq_ignore_ascii_case(ending.as_bytes()))
    };
    let is_complete =
        |text: &str| CHAT_ENDINGS.iter().chain(RELAYED_ENDINGS).any(|ending| is_repetition_of(text, ending));
    if signal.as_str().is_some_and(is_complete) { Ok(()) } else { Err(Unusable::stopped(signal)) }
}
