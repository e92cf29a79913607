//! One `tools/call`, from its request to its response.

use std::time::{Duration, SystemTime};

use aicf_runtime::{Outcome, PendingCall, Registry, Route, Toolset};
use rmcp::model::{CallToolRequestParams, CallToolResponse, CallToolResult, InputRequiredResult};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::state::{self, Asked, Keys};
use crate::{Approvals, elicitation};

pub struct Exchange<'a, B, H> {
    pub registry: Registry<B>,
    pub toolset: Toolset<'static, B>,
    pub keys: &'a Keys,
    pub patience: Duration,
    pub host: &'a H,
    pub request: CallToolRequestParams,
    pub context: &'a RequestContext<RoleServer>,
}

impl<B: Route<H>, H: Approvals> Exchange<'_, B, H> {
    pub async fn run(self) -> Result<CallToolResponse, ErrorData> {
        let caller = self.toolset.context();
        let request = &self.request;
        // A tool that is no longer on offer is unknown, whatever state comes with the call.
        let is_offered = self.toolset.tool(&request.name).is_some();
        let sealed = request.request_state.as_ref().filter(|_| is_offered);
        let asked = sealed.map(|sealed| state::open(self.keys, sealed, caller, request)).transpose()?;
        let answer = request.input_responses.as_ref().and_then(|answers| answers.get(elicitation::KEY));
        let mut outcome = match (asked, answer) {
            (Some(asked), Some(answer)) => self.settle(asked, answer).await?,
            (Some(asked), None) if self.may_ask_again(&asked) => return self.ask_by_retry(&asked),
            (earlier, _) => {
                // The call is dispatched afresh, so mark the earlier question as used: a late answer to it
                // must not run the call a second time.
                if let Some(asked) = earlier {
                    self.host.spend(asked.id()).await.map_err(|_| answered_already())?;
                }
                let call = self.toolset.call(&request.name, &request.arguments);
                call.with_id(self.context.id.to_string()).dispatch(self.host).await
            }
        };

        // An approved call can come to need another approval.
        while let Outcome::Pending(pending) = &mut outcome {
            let is_requesters_alone = matches!(pending.clone().approve(caller), Ok(Some(_)));
            if !is_requesters_alone || !elicitation::takes_forms(self.context) {
                let kept = self.host.enqueue(pending).await;
                kept.map_err(|_| {
                    ErrorData::internal_error(
                        "the call needs approval and could not be queued; it has not run",
                        None,
                    )
                })?;
                break;
            }
            let asked = Asked { pending: pending.clone(), at: SystemTime::now() };
            if elicitation::asks_by_retry(self.context) {
                return self.ask_by_retry(&asked);
            }
            let answer = self.ask_by_request(&asked).await?;
            outcome = self.settle(asked, &answer).await?;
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

    /// Sends an elicitation request and waits for the answer. No answer is an error, and is not recorded as a
    /// rejection. The pending call is stored nowhere else, so nothing can run it afterwards.
    async fn ask_by_request(&self, asked: &Asked) -> Result<Value, ErrorData> {
        let question = typed(self.question(&asked.pending))?;
        let asking = self.context.peer.create_elicitation_with_timeout(question, Some(self.patience));
        let cause = match self.context.ct.run_until_cancelled(asking).await {
            // The user can still submit the form after the call was cancelled. Ignore that answer, since no
            // client would receive the call's result.
            Some(Ok(answer)) if !self.context.ct.is_cancelled() => return Ok(json!(answer)),
            Some(Err(error)) => error.to_string(),
            _ => "it was cancelled".to_owned(),
        };
        let message = format!("the call needs approval and got no answer; it has not run: {cause}");
        Err(ErrorData::internal_error(message, None))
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

    /// Resumes the call if `answer` approves it, and otherwise rejects it. Any answer uses up the question's
    /// id. A rejection uses up the call's id too, so that the call cannot be approved later.
    async fn settle(&self, asked: Asked, answer: &Value) -> Result<Outcome, ErrorData> {
        let caller = self.toolset.context();
        let now = SystemTime::now();
        let first_answer = self.host.spend(asked.id()).await;
        let is_first = first_answer.is_ok();
        let claim = |id| async move {
            first_answer?;
            self.host.spend(id).await
        };
        // `patience` limits only this answer. The call gets that deadline only if the answer is late, so that
        // it does not also limit reviewers that the call may go on to.
        let mut pending = match self.missed_deadline(&asked, now) {
            Some(end) => asked.pending.with_deadline(end),
            None => asked.pending,
        };
        let outcome = if elicitation::is_approval(answer)
            && let Ok(Some(approval)) = pending.approve(caller)
        {
            Some(self.registry.resume(&pending, &approval, caller, now, claim).dispatch(self.host).await)
        } else {
            self.registry.reject(&pending, caller, None, claim).await.ok()
        };
        // A call that needs more approval comes back as pending before `claim` can refuse a repeated answer.
        // Refuse the repeat here, so that the call is queued only once.
        outcome
            .filter(|outcome| is_first || !matches!(outcome, Outcome::Pending(_)))
            .ok_or_else(answered_already)
    }
}

fn answered_already() -> ErrorData {
    ErrorData::invalid_params("the call has been answered already, or its answer could not be stored", None)
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
