//! An MCP server over stdio, on rmcp, whose tool list depends on the caller.
//!
//! A client starts one process for each user, so the environment says who is calling: `NOTES_USER`,
//! and `NOTES_ROLE`, which is `reader` (the default) or `editor`.

mod notes;
mod server;

mod tools {
    aicf_runtime::include_aicf!();
}

use std::env;
use std::error::Error;
use std::process::ExitCode;

use aicf_rmcp::Tools;
use aicf_runtime::{AutonomyTier, Context, Event, Options};
use rmcp::ServiceExt;

use crate::notes::Notes;
use crate::server::Server;
use crate::tools::Permission;

fn caller() -> Result<Context, String> {
    let permissions = match env::var("NOTES_ROLE").as_deref().unwrap_or("reader") {
        "reader" => vec![Permission::NotesRead],
        "editor" => vec![Permission::NotesRead, Permission::NotesWrite],
        other => return Err(format!("NOTES_ROLE is {other:?}; set it to `reader` or `editor`")),
    };
    let user = env::var("NOTES_USER").unwrap_or_else(|_| "guest".to_owned());
    Ok(Context::new(AutonomyTier::A2).user(user).permissions(permissions))
}

async fn serve() -> Result<(), Box<dyn Error>> {
    // Log to standard error, since standard output carries the protocol.
    tools::REGISTRY.set_observer(|event: &Event| eprintln!("{:?} {}", event.capability_id, event.outcome))?;
    // Adding a note commits a change, so it is a restricted tool, offered only with `include_restricted`.
    let options = Options { include_restricted: true, ..Options::default() };
    let server =
        Server { tools: Tools::new(tools::REGISTRY, options)?, caller: caller()?, notes: Notes::sample() };
    server.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match serve().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
