//! The loop. async-openai's types serialize to the wire format and back, so aicf needs no adapter.

use std::io::{self, Write};

use aicf_runtime::{Context, Provider, Turn};
use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{ChatCompletionRequestUserMessage, CreateChatCompletionRequest};
use futures_util::StreamExt;
use serde_json::{from_str, from_value, to_string};

use crate::shop::Shop;
use crate::{Result, calendar, tools};

const MAX_TURNS: usize = 8;

/// Runs the model's tool calls until it gives a final answer, and prints its text as it streams in.
pub async fn answer(
    client: &Client<OpenAIConfig>,
    model: &str,
    context: &Context,
    question: &str,
) -> Result<()> {
    let toolset = tools::REGISTRY.toolset(Provider::OpenAiChat, context).beside([calendar::NAME]);
    let mut all_tools: Vec<_> = from_str(&toolset.tools().to_string())?;
    all_tools.push(from_value(calendar::descriptor())?);
    let mut request = CreateChatCompletionRequest {
        model: model.to_owned(),
        messages: vec![ChatCompletionRequestUserMessage::from(question).into()],
        tools: Some(all_tools),
        ..Default::default()
    };

    for _ in 0..MAX_TURNS {
        let mut turn = read_turn(client, request.clone(), &toolset).await?;
        if turn.is_final() {
            return Ok(());
        }
        let mut outcomes = Vec::new();
        for call in turn.take_calls() {
            let outcome = call.dispatch(&Shop).await;
            println!("tool: {outcome}");
            outcomes.push(outcome);
        }
        let own_results = turn.others().iter().map(calendar::answer);
        for message in [turn.messages(), &turn.reply_with(&outcomes, own_results)].concat() {
            request.messages.push(from_value(message)?);
        }
    }
    Err(format!("the model was still calling tools after {MAX_TURNS} turns").into())
}

async fn read_turn(
    client: &Client<OpenAIConfig>,
    request: CreateChatCompletionRequest,
    toolset: &tools::Toolset,
) -> Result<Turn<'static, tools::Input>> {
    let mut chunks = client.chat().create_stream(request).await?;
    let mut stream = toolset.stream();
    while let Some(chunk) = chunks.next().await {
        let shown = stream.text().len();
        stream.push(&to_string(&chunk?)?)?;
        let news = &stream.text()[shown..];
        let label = if shown == 0 && !news.is_empty() { "model: " } else { "" };
        // Replace control characters, so that a model's text cannot send escape sequences to the terminal.
        print!("{label}{}", news.replace(|character: char| character.is_control() && character != '\n', " "));
        io::stdout().flush()?;
    }
    if !stream.text().is_empty() {
        println!();
    }
    // This fails on a stream that was cut off or filtered, before any of its calls can run.
    Ok(stream.finish()?)
}
