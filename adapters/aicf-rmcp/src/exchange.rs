//! One `tools/call`, from its request to its response.

use std::time::{Duration, SystemTime};

use aicf_runtime::{Outcome, PendingCall, Registry, Route, Toolset};
use rmcp::model::{CallToolRequestParams, CallToolResponse, CallToolResult, InputRequiredResult};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::elicitation::{self, Reply};
use crate::keeper::Keeper;
use crate::state::{self, Asked, Keys};

pub struct Exchange<'a, B, H, K> {
    pub keeper: K,
    pub registry: Registry<B>,
    pub toolset: Toolset<'static, B>,
    pub keys: &'a Keys,
    pub patience: Duration,
    pub host: &'a H,
    pub request: CallToolRequestParams,
    pub context: &'a RequestContext<RoleServer>,
}

impl<B: Route<H>, H: Sync, K: Keeper> Exchange<'_, B, H, K> {
    pub async fn run(self) -> Result<CallToolResponse, ErrorData> {
        let caller = self.toolset.context();
        let request = &self.request;
        // A tool that is no longer on offer is unknown, whatever state comes with the call.
        let is_offered = self.toolset.tool(&request.name).is_some();
        let sealed = request.request_state.as_ref().filter(|_| is_offered);
        let asked = sealed.map(|sealed| state::open(self.keys, sealed, caller, request)).transpose()?;
        let answer = request.input_responses.as_ref().and_then(|answers| answers.get(elicitation::KEY));
        let (mut outcome, mut is_answered) = match (asked, answer) {
            (Some(asked), Some(answer)) => self.settle(Reply::of(answer, &asked.pending), asked).await?,
            (Some(asked), None) if self.may_ask_again(&asked) => return self.ask_by_retry(&asked),
            (earlier, _) => {
                // The call is dispatched afresh, so end the earlier question: a late answer to it must not run the
                // call a second time.
                if let Some(asked) = earlier {
                    self.keeper.settle(asked, Reply::Silence, None, caller).await?;
                }
                let call = self.toolset.call(&request.name, &request.arguments);
                (call.with_id(self.context.id.to_string()).dispatch(self.host).await, true)
            }
        };

        // An approved call can come to need another approval.
        while let Outcome::Pending(pending) = &mut outcome {
            let is_requesters_alone = matches!(pending.clone().approve(caller), Ok(Some(_)));
            if !is_answered || !is_requesters_alone || !elicitation::takes_forms(self.context) {
                self.keeper.keep(pending).await?;
                break;
            }
            let asked =
                Asked { pending: pending.clone(), at: SystemTime::now(), was_waiting: pending.is_repeat() };
            if elicitation::asks_by_retry(self.context) {
                return self.ask_by_retry(&asked);
            }
            (outcome, is_answered) = self.settle(self.ask_by_request(&asked).await?, asked).await?;
        }

        let mut response = self.toolset.result(&outcome);
        match response.get_mut("error") {
            Some(error) => Err(typed(error.take())?),
            None => Ok(typed::<CallToolResult>(response["result"].take())?.into()),
        }
    }

    fn question(&self, pending: &PendingCall) -> Value {
        let capability = self.registry.capability(pending.capability_id());
        elicitation::question(
            pending,
            capability.map_or(pending.capability_id(), |capability| &capability.name),
        )
    }

    /// Sends an elicitation request, and waits for the answer.
    async fn ask_by_request(&self, asked: &Asked) -> Result<Reply, ErrorData> {
        let question = typed(self.question(&asked.pending))?;
        let asking = self.context.peer.create_elicitation_with_timeout(question, Some(self.patience));
        Ok(match self.context.ct.run_until_cancelled(asking).await {
            // The user can still submit the form after the call was cancelled. Ignore that answer, since no
            // client would receive the call's result.
            Some(Ok(answer)) if !self.context.ct.is_cancelled() => Reply::of(&json!(answer), &asked.pending),
            _ => Reply::Silence,
        })
    }

    fn may_ask_again(&self, asked: &Asked) -> bool {
        elicitation::takes_forms(self.context) && self.missed_deadline(asked, SystemTime::now()).is_none()
    }

    fn missed_deadline(&self, asked: &Asked, now: SystemTime) -> Option<SystemTime> {
        asked.at.checked_add(self.patience).filter(|end| *end < now)
    }

    fn ask_by_retry(&self, asked: &Asked) -> Result<CallToolResponse, ErrorData> {
        let result = json!({
            "resultType": "input_required",
            "requestState": state::seal(self.keys, asked, self.toolset.context(), &self.request)?,
            "inputRequests": { elicitation::KEY: { "method": "elicitation/create", "params": self.question(&asked.pending) } },
        });
        Ok(typed::<InputRequiredResult>(result)?.into())
    }

    /// The outcome of `reply`, and whether it was an answer in time. A requester who gave none is not asked again.
    async fn settle(&self, reply: Reply, asked: Asked) -> Result<(Outcome, bool), ErrorData> {
        let missed = self.missed_deadline(&asked, SystemTime::now());
        let outcome = self.keeper.settle(asked, reply, missed, self.toolset.context()).await?;
        let silence =
            || ErrorData::internal_error("the call needs approval and got no answer; it has not run", None);
        Ok((outcome.ok_or_else(silence)?, reply != Reply::Silence && missed.is_none()))
    }
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
