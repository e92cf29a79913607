//! Lets checks in other languages act as a host.
//!
//! - `interop-host toolset <provider>` prints the toolset.
//! - `interop-host reply <provider>` reads a model's response from standard input, dispatches its
//!   calls, and prints `{"messages": […]}`, or `{"error": <diagnostic>}` if none of them may run.

use std::error::Error;
use std::{env, io};

use aicf_interop_host::{Echo, toolset};
use aicf_runtime::Provider;
use serde_json::{Value, json};

fn reply(provider: Provider, response: &str) -> Value {
    let toolset = toolset(provider);
    match toolset.parse_response(response) {
        Ok(calls) => {
            let outcomes: Vec<_> =
                calls.into_iter().map(|call| pollster::block_on(call.dispatch(&Echo))).collect();
            json!({ "messages": toolset.reply(&outcomes) })
        }
        Err(diagnostic) => json!({ "error": diagnostic }),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let output = match arguments.as_slice() {
        [command, provider] if command == "toolset" => serde_json::to_string(&toolset(provider.parse()?))?,
        [command, provider] if command == "reply" => {
            reply(provider.parse()?, &io::read_to_string(io::stdin())?).to_string()
        }
        _ => return Err("usage: interop-host toolset|reply <provider>".into()),
    };
    println!("{output}");
    Ok(())
}
