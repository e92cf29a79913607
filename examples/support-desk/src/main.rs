//! Takes sample provider responses through the desk's handlers. It needs no key and no network.

use std::error::Error;

use aicf_runtime::{Outcome, Provider};
use support_desk::tools::REGISTRY;
use support_desk::{App, model_context};

const RESPONSES: [(Provider, &str); 2] = [
    (Provider::Anthropic, include_str!("../responses/anthropic.json")),
    (Provider::OpenAi, include_str!("../responses/openai.json")),
];

fn main() -> Result<(), Box<dyn Error>> {
    show_tools();
    let app = App::default();
    for (provider, response) in RESPONSES {
        pollster::block_on(answer(&app, provider, response))?;
    }
    Ok(())
}

fn show_tools() {
    let toolset = REGISTRY.toolset(Provider::Anthropic, &model_context());
    println!("Tools on offer");
    for tool in toolset.tools() {
        println!("  {}: {}", tool.name(), tool.capability().summary);
    }
    println!("Withheld from the model");
    for exclusion in toolset.excluded() {
        println!("  {}: {}", exclusion.capability.id, exclusion.reason);
    }
}

async fn answer(app: &App, provider: Provider, response: &str) -> Result<(), Box<dyn Error>> {
    let toolset = REGISTRY.toolset(provider, &model_context());
    println!("\nA response from {provider}");

    let mut outcomes = Vec::new();
    for call in toolset.parse_response(response)? {
        let outcome = call.dispatch(app).await;
        println!("\n  {}", heading(&outcome));
        println!("    host's log: {outcome}");
        println!("    model gets: {}", outcome.model_text());
        outcomes.push(outcome);
    }
    println!("\n  {} message(s) go back to {provider}.", toolset.reply(&outcomes).len());
    Ok(())
}

fn heading(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Completed(_) => "Success",
        Outcome::Refused(_) => "Refused",
        Outcome::Denied(_) => "Denied",
        // A real host stores this call; `examples/refund-approval` shows how.
        Outcome::Pending(_) => "Needs approval",
        Outcome::Failed(_) | Outcome::InvalidOutput(_) => "Failed",
    }
}
