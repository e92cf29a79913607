//! A streamed tool loop on async-openai. The arguments are the question.
//!
//! By default it talks to a scripted server on loopback. For a real model, set `OPENAI_BASE_URL`,
//! `OPENAI_MODEL` and `OPENAI_API_KEY`; an `https` endpoint also needs `--features tls`.

mod agent;
mod calendar;
mod scripted;
mod shop;

mod tools {
    aicf_runtime::include_aicf!();
}

use std::env;
use std::error::Error;
use std::process::ExitCode;

use aicf_runtime::{AutonomyTier, Context};
use async_openai::Client;
use async_openai::config::OpenAIConfig;

use crate::tools::Permission;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SAMPLE_QUESTION: &str = "How many P-100 do we have, and what would 800 more cost?";

/// The client, and the model to ask it for.
fn endpoint() -> Result<(Client<OpenAIConfig>, String)> {
    let Ok(url) = env::var("OPENAI_BASE_URL") else {
        let config = OpenAIConfig::new().with_api_base(scripted::start()?).with_api_key("unused");
        let http = reqwest::Client::builder().no_proxy().build()?;
        return Ok((Client::build(http, config), "scripted".to_owned()));
    };
    if url.starts_with("https:") && !cfg!(feature = "tls") {
        return Err("OPENAI_BASE_URL is an `https` address; run with `--features tls`".into());
    }
    let model = env::var("OPENAI_MODEL").map_err(|_| "set OPENAI_MODEL to a model of that endpoint")?;
    Ok((Client::new(), model))
}

async fn run() -> Result<()> {
    let words: Vec<_> = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let question = if words.is_empty() { SAMPLE_QUESTION.to_owned() } else { words.join(" ") };
    let (client, model) = endpoint()?;
    let buyer = Context::new(AutonomyTier::A2)
        .user("buyer-1")
        .permissions([Permission::StockRead, Permission::OrderQuote]);

    println!("user: {question}");
    agent::answer(&client, &model, &buyer, &question).await
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
