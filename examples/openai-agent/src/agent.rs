//! The loop. async-openai's types deserialize from the wire format, so aicf needs no adapter.

use aicf_runtime::{Context, Provider};
use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{ChatCompletionRequestUserMessage, CreateChatCompletionRequest};
use serde_json::{from_str, from_value, to_value};

use crate::shop::Shop;
use crate::{Result, tools};

const MAX_TURNS: usize = 8;

/// Runs the model's calls until it answers in words.
pub async fn answer(
    client: &Client<OpenAIConfig>,
    model: &str,
    context: &Context,
    question: &str,
) -> Result<String> {
    let toolset = tools::REGISTRY.toolset(Provider::OpenAiChat, context);
    let mut request = CreateChatCompletionRequest {
        model: model.to_owned(),
        messages: vec![ChatCompletionRequestUserMessage::from(question).into()],
        tools: Some(from_str(&toolset.tools().to_string())?),
        ..Default::default()
    };

    for _ in 0..MAX_TURNS {
        let response = client.chat().create(request.clone()).await?;
        // This fails on a truncated or filtered response, before any of its calls can run.
        let calls = toolset.parse_response(&to_value(&response)?)?;
        let turn = response.choices.into_iter().next().ok_or("the response has no choice")?.message;
        if calls.is_empty() {
            return Ok(turn.content.or(turn.refusal).unwrap_or_default());
        }

        let mut outcomes = Vec::new();
        for call in calls {
            let outcome = call.dispatch(&Shop).await;
            println!("tool: {outcome}");
            outcomes.push(outcome);
        }
        for message in [to_value(turn)?].into_iter().chain(toolset.reply(&outcomes)) {
            request.messages.push(from_value(message)?);
        }
    }
    Err(format!("the model was still calling tools after {MAX_TURNS} turns").into())
}
