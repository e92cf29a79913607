//! Collecting one stream's events into the response that the provider would have sent without streaming.

use aicf_core::json::{Document, Flaw, Json, MAX_BYTES, build_json};
use aicf_core::tables::Provider;

use super::accumulator::Accumulator;
use super::part::Part;
use super::{anthropic, bedrock, gemini, gemini_interactions, openai, openai_chat};
use crate::wire::provider::Unusable;
use crate::wire::provider::members::text_of;
use crate::wire::provider::stop::reject_error;

/// How one provider's events are added, and how they become its response.
struct EventReader {
    push: fn(&mut Accumulator, Json<'_>) -> Result<(), Unusable>,
    finish: fn(Accumulator) -> Result<Part, Unusable>,
}

pub(crate) struct Fold {
    format: &'static EventReader,
    accumulator: Accumulator,
    bytes: usize,
}

impl Fold {
    pub fn new(provider: Provider) -> Option<Self> {
        let format = match provider {
            Provider::OpenAi => &EventReader { push: openai::push, finish: openai::finish },
            Provider::OpenAiChat => &EventReader { push: openai_chat::push, finish: openai_chat::finish },
            Provider::Anthropic => &EventReader { push: anthropic::push, finish: anthropic::finish },
            Provider::Gemini => &EventReader { push: gemini::push, finish: gemini::finish },
            Provider::Bedrock => &EventReader { push: bedrock::push, finish: bedrock::finish },
            Provider::GeminiInteractions => {
                &EventReader { push: gemini_interactions::push, finish: gemini_interactions::finish }
            }
            _ => return None,
        };
        Some(Self { format, accumulator: Accumulator::default(), bytes: 0 })
    }

    pub fn push(&mut self, event: Json<'_>) -> Result<(), Unusable> {
        self.bytes += event.size();
        if self.bytes > MAX_BYTES {
            return Err(Unusable::Invalid("the stream is larger than the limit of 256 MiB".to_owned()));
        }
        // A duplicate key could hide a stop signal, or a piece of a call.
        if let Some((flaw, key)) = event.flaws().find(|(flaw, _)| *flaw == Flaw::DuplicateKey) {
            return Err(Unusable::Invalid(format!("an event has the {}", flaw.describe(key.text()))));
        }
        reject_error_event(event)?;
        (self.format.push)(&mut self.accumulator, event)?;
        self.accumulator.responses.check_calls(self.tool_names().len())
    }

    pub fn text(&self) -> &str {
        &self.accumulator.text
    }

    pub fn tool_names(&self) -> &[String] {
        &self.accumulator.tool_names
    }

    /// `is_tool` says whether the model was told of a tool of this name.
    pub fn finish(self, is_tool: impl Fn(&str) -> bool) -> Result<Document<'static>, Unusable> {
        let mut doubtful_names = self.accumulator.choices.values().flat_map(|choice| &choice.doubtful_names);
        if !doubtful_names.all(|name| is_tool(name)) {
            // A name sent as `delete` and then `_all` reads as two calls, and the tool `delete` would run
            // with no arguments.
            return Err(Unusable::Invalid("the name of a call came in pieces".to_owned()));
        }
        let response = (self.format.finish)(self.accumulator)?;
        Ok(build_json(|out| response.write(out)))
    }
}

/// Gateways put their own kinds of error into any provider's stream.
fn reject_error_event(event: Json<'_>) -> Result<(), Unusable> {
    reject_error(event)?;
    let is_error = ["type", "object"].iter().any(|key| text_of(event, key) == "error");
    if is_error { Err(Unusable::failed(event)) } else { Ok(()) }
}
