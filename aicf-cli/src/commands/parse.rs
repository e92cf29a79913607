//! `aicf parse`

use std::slice;

use aicf_runtime::{Arguments, Call, CallId, Diagnostic, Options, OtherCall, Provider, Toolset, Turn};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::arguments::{BundlePath, one_of};
use crate::audience::Audience;
use crate::console;
use crate::failure::Success;

/// Validate a model's calls, given as JSON Lines on standard input
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  aicf parse aicf --provider anthropic --context context.json < calls.jsonl"
)]
pub struct Parse {
    #[command(flatten)]
    bundle: BundlePath,
    /// Whose shapes the lines have
    #[arg(long, value_parser = one_of::<Provider>(Provider::NAMES))]
    provider: Provider,
    #[command(flatten)]
    audience: Audience,
    /// Take each line as a whole response, and not as one call
    #[arg(long)]
    response: bool,
    /// Take each line as a JSON array of a stream's events
    #[arg(long, conflicts_with = "response")]
    stream: bool,
    /// A tool of the host's own, whose calls are handed back; repeat it for each
    #[arg(long, value_name = "NAME")]
    beside: Vec<String>,
    /// Take a null in an optional property that does not admit it as the property being left out
    #[arg(long)]
    null_is_absent: bool,
}

#[derive(Serialize)]
struct CallLine<'a> {
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    parsed: Option<Parsed<'a>>,
    diagnostics: &'a [Diagnostic],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Parsed<'a> {
    capability_id: &'a str,
    tool_name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    call_id: Option<&'a CallId>,
    args: &'a Arguments<'static>,
}

#[derive(Default, Serialize)]
struct ResponseLine<'a> {
    valid: bool,
    calls: Vec<CallLine<'a>>,
    others: &'a [OtherCall],
    turn: &'a [Value],
    diagnostics: &'a [Diagnostic],
}

fn response_line<'a>(parsed: &'a Result<Turn<'a>, Diagnostic>) -> ResponseLine<'a> {
    match parsed {
        Ok(turn) => ResponseLine {
            valid: true,
            calls: turn.calls().iter().map(call_line).collect(),
            others: turn.others(),
            turn: turn.messages(),
            diagnostics: &[],
        },
        Err(diagnostic) => {
            ResponseLine { diagnostics: slice::from_ref(diagnostic), ..ResponseLine::default() }
        }
    }
}

fn read_stream<'c>(toolset: &Toolset<'c>, line: &[u8]) -> Result<Turn<'c>, Diagnostic> {
    let events: Vec<&RawValue> = serde_json::from_slice(line).map_err(|error| {
        Diagnostic::invalid_call(format!("the line is not a JSON array of events: {error}"))
    })?;
    let mut stream = toolset.stream();
    events.into_iter().try_for_each(|event| stream.push(event.get()))?;
    stream.finish()
}

fn call_line<'a>(call: &'a Call<'a>) -> CallLine<'a> {
    let parsed = call.capability().zip(call.arguments().ok());
    CallLine {
        valid: parsed.is_some(),
        parsed: parsed.map(|(capability, args)| Parsed {
            capability_id: &capability.id,
            tool_name: call.tool_name(),
            call_id: call.id(),
            args,
        }),
        diagnostics: call.arguments().err().map_or(&[], |refusal| refusal.diagnostics()),
    }
}

impl Parse {
    pub fn run(self) -> Success {
        let lines = self.audience.input_lines()?;
        let bundle = self.bundle.load()?;
        let toolset = bundle
            .catalog()
            .untyped_toolset(
                self.provider,
                &self.audience.read_context()?,
                Options { null_is_absent: self.null_is_absent, ..self.audience.options() },
            )
            .beside(&self.beside);
        let mut are_all_valid = true;
        for line in lines {
            let (_, line) = line?;
            let (is_valid, answer) = if self.response || self.stream {
                let parsed =
                    if self.stream { read_stream(&toolset, &line) } else { toolset.parse_turn(&line) };
                let answer = response_line(&parsed);
                (answer.valid && answer.calls.iter().all(|call| call.valid), serde_json::to_string(&answer))
            } else {
                let call = toolset.parse_call(&line);
                (call.arguments().is_ok(), serde_json::to_string(&call_line(&call)))
            };
            are_all_valid &= is_valid;
            console::print(answer?)?;
        }
        Ok(are_all_valid)
    }
}
