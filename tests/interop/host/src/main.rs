//! Lets checks in other languages act as a host.
//!
//! - `interop-host toolset <provider>` prints the toolset.
//! - `interop-host options <provider>` prints the tool list with its cache mark, and both forms of `tool_choice`.
//! - `interop-host reply <provider>` reads a model's response from standard input, dispatches its calls, and
//!   prints `{"turn": […], "messages": […]}`, or `{"error": <diagnostic>}` if none of them may run.
//! - `interop-host stream <provider>` does the same with an event on each line.

use std::error::Error;
use std::{env, io};

use aicf_interop_host::{Echo, tools, toolset};
use aicf_runtime::{CacheDuration, Diagnostic, Provider, Turn};
use serde_json::{Value, json};

type Parsed = Result<Turn<'static, tools::Input>, Diagnostic>;

fn stream(provider: Provider, lines: &str) -> Parsed {
    let toolset = toolset(provider);
    let mut stream = toolset.stream();
    lines.lines().try_for_each(|event| stream.push(event))?;
    stream.finish()
}

fn reply(parsed: Parsed) -> Value {
    match parsed {
        Ok(mut turn) => {
            let calls = turn.take_calls().into_iter();
            let outcomes: Vec<_> = calls.map(|call| pollster::block_on(call.dispatch(&Echo))).collect();
            json!({ "turn": turn.messages(), "messages": turn.reply(&outcomes) })
        }
        Err(diagnostic) => json!({ "error": diagnostic }),
    }
}

fn options(provider: Provider) -> Value {
    let toolset = toolset(provider);
    json!({
        "cached": toolset.cached_tools(CacheDuration::Hour),
        "force": toolset.force_tool("aicf_trip_seat_check"),
        "allow": toolset.allow_tools(|capability| capability.id.starts_with("trip.s")),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let usage = "usage: interop-host toolset|options|reply|stream <provider>";
    let [command, provider] = arguments.as_slice() else { return Err(usage.into()) };
    let provider = provider.parse()?;
    let output = match command.as_str() {
        "toolset" => serde_json::to_string(&aicf_tools::ToolsetReport(&toolset(provider)))?,
        "options" => options(provider).to_string(),
        "reply" => reply(toolset(provider).parse_turn(&io::read_to_string(io::stdin())?)).to_string(),
        "stream" => reply(stream(provider, &io::read_to_string(io::stdin())?)).to_string(),
        _ => return Err(usage.into()),
    };
    println!("{output}");
    Ok(())
}
