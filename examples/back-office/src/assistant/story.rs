//! A clerk's question, and what the supervisors then find in their inbox.

use std::io::{self, Write};
use std::sync::Arc;

use aicf_journal::Page;
use aicf_runtime::Context;
use futures_util::TryStreamExt;
use rig_agent::agent::MultiTurnStreamItem;
use rig_core::streaming::{Item, StreamEvent};

use super::endpoint::Endpoint;
use super::glue;
use crate::office::Office;
use crate::{Result, inbox, staff};

pub async fn answer(
    office: &Arc<Office>,
    clerk: &Context,
    endpoint: &Endpoint,
    question: &str,
) -> Result<()> {
    println!("clerk: {question}");
    let agent = glue::agent(office, &clerk.clone().said([question]), endpoint)?;
    let mut items = agent.prompt(question).max_turns(12).stream();
    let mut label = "model: ";
    while let Some(item) = items.try_next().await? {
        if let MultiTurnStreamItem::StreamAssistantItem(Item::Event(StreamEvent::Text { text, .. })) = item {
            // Replace control characters, so that a model's text cannot send escape sequences to the
            // terminal.
            print!(
                "{}{}",
                std::mem::take(&mut label),
                text.replace(|c: char| c.is_control() && c != '\n', " ")
            );
            io::stdout().flush()?;
        }
    }
    println!();
    Ok(())
}

/// The clerk and two supervisors try to approve each call that waits. Then the worker runs it.
pub async fn review(office: &Office, clerk: &Context) -> Result<()> {
    let inbox = inbox::of(office);
    for call in inbox.list_for(&staff::supervisor("supervisor-1", "north"), Page::default()).await? {
        for name in ["supervisor-1", "clerk", "supervisor-2"] {
            match inbox.approve(&call.review_id(), &staff::supervisor(name, "north")).await {
                Ok(_) => println!("{name} approves"),
                Err(error) => println!("{name} cannot approve: {error}"),
            }
        }
    }
    inbox::work(office).await?;

    let news = inbox.news(clerk).await?;
    news.iter().for_each(|outcome| println!("news for the model's next turn: {outcome}"));
    Ok(inbox.acknowledge(&news).await?)
}
