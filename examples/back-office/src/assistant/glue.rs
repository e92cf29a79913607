//! Where aicf meets rig.

use std::sync::Arc;

use aicf_rig::Guard;
use aicf_rmcp::Approvals;
use aicf_runtime::{Context, Outcome, Provider};
use rig_agent::{Agent, AgentBuilder};

use super::endpoint::Endpoint;
use crate::office::{Office, options};
use crate::{Result, tools};

pub fn agent(office: &Arc<Office>, caller: &Context, endpoint: &Endpoint) -> Result<Agent> {
    let toolset = tools::REGISTRY.toolset_with(Provider::OpenAiChat, caller, options());
    let queue = office.clone();
    let guard = Guard::new(toolset, office.clone(), move |pending| enqueue(queue.clone(), pending))?;
    let model = endpoint.config.clone().connect(guard.http(endpoint.http.clone())).chat(&endpoint.model);
    Ok(guard.equip(AgentBuilder::new(model).preamble("You work in a shop's back office.")).build())
}

async fn enqueue(office: Arc<Office>, mut pending: aicf_runtime::PendingCall) -> Outcome {
    if let Err(error) = office.enqueue(&mut pending).await {
        eprintln!("a pending call could not be kept: {error}");
    }
    Outcome::Pending(pending)
}
