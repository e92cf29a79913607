//! `aicf parse`

use std::io::{self, BufRead};
use std::path::Path;

use crate::failure::Failure;
use aicf_runtime::{Arguments, Call, CallId, Diagnostic, Provider};
use serde::Serialize;

use super::Outcome;
use crate::arguments::{Audience, BundlePath, one_of};
use crate::console;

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

#[derive(Serialize)]
struct ResponseLine<'a> {
    valid: bool,
    calls: Vec<CallLine<'a>>,
    diagnostics: Vec<&'a Diagnostic>,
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
    pub fn run(self) -> Outcome {
        if self.audience.context == Path::new("-") {
            return Err(Failure::Message(
                "standard input holds the calls, so give `--context` a file".to_owned(),
            ));
        }
        let bundle = self.bundle.load()?;
        let toolset = bundle.catalog().untyped_toolset(
            self.provider,
            &self.audience.read_context()?,
            self.audience.options(),
        );
        let mut are_all_valid = true;
        for line in io::stdin().lock().split(b'\n') {
            let line = line.map_err(|error| Failure::io("standard input", error))?;
            if line.trim_ascii().is_empty() {
                continue;
            }
            let (is_valid, answer) = if self.response {
                let parsed = toolset.parse_response(&line);
                let calls = parsed.iter().flatten().map(call_line).collect();
                let answer = ResponseLine {
                    valid: parsed.is_ok(),
                    calls,
                    diagnostics: parsed.as_ref().err().into_iter().collect(),
                };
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
