//! Checking a response's stop signal, such as `finish_reason`, to see that the model finished and was not cut
//! off.

use aicf_core::json::{Json, shown};

use super::members::{field, text_of};

/// The values of `finish_reason` that mean a normal end on Chat Completions. A call forced by `tool_choice`
/// ends with `stop`. The last four values come from compatible servers.
pub(crate) const CHAT_ENDINGS: &[&str] = &["tool_calls", "stop", "tool_call", "eos", "eos_token", ""];

pub(crate) const ANTHROPIC_ENDINGS: &[&str] =
    &["tool_use", "end_turn", "stop_sequence", "pause_turn", "compaction"];
pub(crate) const BEDROCK_ENDINGS: &[&str] = &["tool_use", "end_turn", "stop_sequence"];
pub(crate) const INTERACTIONS_ENDINGS: &[&str] = &["requires_action", "completed"];
pub(crate) const RESPONSES_ENDINGS: &[&str] = &["completed"];

/// Normal stop signals, besides `CHAT_ENDINGS`, that a framework such as LangChain passes on from a model or
/// writes itself.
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
    /// The response lacks the named part, so it is unfinished or is from another provider.
    Lacks(&'static str),
    /// The response was truncated or filtered, or it failed. The string is the stop signal or the cause.
    Stopped(String),
    /// The response cannot be read, for this reason.
    Invalid(String),
}

impl Unusable {
    pub fn stopped(signal: Json<'_>) -> Self {
        Self::Stopped(shown(signal))
    }

    #[cfg(feature = "streams")]
    pub fn another_message() -> Self {
        Self::Stopped("the start of another message".to_owned())
    }

    pub fn failed(error: Json<'_>) -> Self {
        Self::stopped(field(error, &["message"]).unwrap_or(error))
    }
}

/// Whether Anthropic has only paused the turn, and wants it sent back to go on.
pub(crate) fn is_paused(response: Json<'_>) -> bool {
    matches!(text_of(response, "stop_reason"), "pause_turn" | "compaction")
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

/// Fails if `native_finish_reason` says that the model was cut off. A router such as OpenRouter puts the
/// model's own signal there, and may report a normal `finish_reason` all the same.
pub(crate) fn check_native_stop<'a>(holder: impl Into<Option<Json<'a>>>) -> Result<(), Unusable> {
    check_raw_stop(field(holder, &["native_finish_reason"]))
}

/// Fails if a stop signal suggests truncation or filtering, as `MAX_TOKENS` does. The model is unknown, so
/// there is no list of normal signals to compare with.
pub(crate) fn check_raw_stop(signal: Option<Json<'_>>) -> Result<(), Unusable> {
    let Some(signal) = signal else { return Ok(()) };
    let text = signal.text().to_ascii_lowercase();
    let is_cut_off = ["length", "tokens", "filter"].iter().any(|word| text.contains(word));
    if is_cut_off { Err(Unusable::stopped(signal)) } else { Ok(()) }
}

/// Fails on a stop signal that is not a known normal one. This is for frameworks, which pass on any model's
/// signal, or none, so a missing signal is accepted. Merging a stream's chunks may have repeated the signal,
/// as in `stopstop`.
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
