//! Where aicf meets rig.

use std::sync::Arc;

use aicf_journal::Answer;
use aicf_rig::Guard;
use aicf_runtime::{Context, Provider};
use rig_agent::{Agent, AgentBuilder};

use super::endpoint::Endpoint;
use crate::office::{Office, options};
use crate::{Result, tools};

pub fn agent(office: &Arc<Office>, caller: &Context, endpoint: &Endpoint) -> Result<Agent> {
    let toolset = tools::REGISTRY.toolset_with(Provider::OpenAiChat, caller, options());
    // The assistant asks nobody, so each call that needs approval stays in the inbox.
    let guard = Guard::with_inbox(tools::REGISTRY, toolset, office.clone(), async |_| Answer::Later)?;
    let model = endpoint.config.clone().connect(guard.http(endpoint.http.clone())).chat(&endpoint.model);
    Ok(guard.equip(AgentBuilder::new(model).preamble("You work in a shop's back office.")).build())
}
