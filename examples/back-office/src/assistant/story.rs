//! A clerk's question, and what the supervisors then find in their queue.

use std::io::{self, Write};
use std::sync::Arc;

use aicf_rmcp::Approvals;
use aicf_runtime::{Clock, Context, HandlerError, PendingCall};
use futures_util::TryStreamExt;
use rig_agent::agent::MultiTurnStreamItem;
use rig_core::streaming::{Item, StreamEvent};

use super::endpoint::Endpoint;
use super::glue;
use crate::office::Office;
use crate::{Result, staff, tools};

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
            // A model's text must not drive the terminal.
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
pub async fn review_queue(office: &Office, clerk: &Context) -> Result<(), HandlerError> {
    for mut pending in office.rows::<PendingCall>("SELECT call FROM pending", &[]).await? {
        for name in ["supervisor-1", "clerk", "supervisor-2"] {
            match pending.approve(&staff::supervisor(name, "north")) {
                Err(error) => println!("{name} cannot approve: {error}"),
                Ok(None) => println!("{name} approves"),
                Ok(Some(approval)) => {
                    println!("{name} approves, which is enough");
                    let resumption = tools::REGISTRY
                        .resume(&pending, &approval, clerk, office.now(), |id| office.spend(id));
                    if resumption.dispatch(office).await.did_run() {
                        office.execute("DELETE FROM pending WHERE id = ?", &[pending.id()]).await?;
                    }
                }
            }
        }
    }
    Ok(())
}
