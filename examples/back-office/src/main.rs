//! A back office for several tenants, whose whole policy is in its bundle.

mod assistant;
mod handlers;
mod inbox;
mod mcp;
mod office;
mod review_page;
mod server;
mod staff;

mod tools {
    aicf_runtime::include_aicf!();
}

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use aicf_runtime::Event;
use clap::Parser;

use crate::assistant::Endpoint;
use crate::office::Office;

type Result<T, E = Box<dyn Error + Send + Sync>> = std::result::Result<T, E>;

/// With no flag, plays a short story against a scripted model. Each run has a new database.
#[derive(Parser)]
struct Flags {
    /// Serve MCP and the review page on this port of loopback; 0 picks a free one
    #[arg(long, value_name = "PORT", conflicts_with = "endpoint")]
    mcp: Option<u16>,
    /// Ask the Chat Completions endpoint at this base URL, with the key in OPENAI_API_KEY
    #[arg(long, value_name = "URL", requires = "model")]
    endpoint: Option<String>,
    /// The model to ask there
    #[arg(long, requires = "endpoint")]
    model: Option<String>,
    /// What the clerk asks
    #[arg(default_value = "Harbour Cafe has written. Please deal with it.")]
    question: String,
}

/// The one audit log, for the assistant and for MCP.
fn audit(event: &Event) {
    let (user, capability) = (event.user_id.as_deref(), event.capability_id.as_deref());
    let grounds = [&event.rules[..], &event.reviewers].concat().join(" ");
    println!("audit: {} {} {} {grounds}", user.unwrap_or("-"), capability.unwrap_or("-"), event.outcome);
}

async fn run(flags: Flags) -> Result<()> {
    tools::REGISTRY.set_observer(audit)?;
    let folder = tempfile::tempdir()?;
    let office = Arc::new(Office::create(&folder.path().join("office.db")).await?);
    if let Some(port) = flags.mcp {
        return server::serve(office, port).await;
    }

    let clerk = staff::clerk("clerk", "north").conversation("story");
    let endpoint = match flags.endpoint.zip(flags.model) {
        Some((url, model)) => Endpoint::real(&url, model)?,
        None => Endpoint::scripted().await?,
    };
    assistant::answer(&office, &clerk, &endpoint, &flags.question).await?;
    assistant::review(&office, &clerk).await
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Flags::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
