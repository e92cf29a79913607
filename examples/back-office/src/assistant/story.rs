//! A clerk's question, and what the supervisors then find in their queue.

use std::io::{self, Write};
use std::sync::Arc;

use aicf_runtime::{Context, HandlerError};
use futures_util::TryStreamExt;
use rig_agent::agent::MultiTurnStreamItem;
use rig_core::streaming::{Item, StreamEvent};

use super::endpoint::Endpoint;
use super::glue;
use crate::office::Office;
use crate::queue::{self, Review};
use crate::{Result, staff};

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

/// The clerk and two supervisors try to approve each call that waits.
pub async fn review_queue(office: &Office) -> Result<(), HandlerError> {
    for mut pending in queue::waiting(office).await? {
        for name in ["supervisor-1", "clerk", "supervisor-2"] {
            match queue::approve(office, &mut pending, &staff::supervisor(name, "north")).await? {
                Review::Refused(error) => println!("{name} cannot approve: {error}"),
                Review::Counted => println!("{name} approves"),
                Review::Resumed(outcome) => {
                    println!("{name} approves, which is enough: {outcome}");
                    break;
                }
            }
        }
    }
    Ok(())
}
