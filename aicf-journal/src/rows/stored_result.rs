//! What a model is to be told of a call, kept for repeats and for news.

use aicf_core::json::parse_json;
use aicf_runtime::__private::engine::{Addendum, Ending, Job, Output, present};
use aicf_runtime::{HandlerError, ReasonCode};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredResult {
    /// The whole output as JSON text. Fields are hidden when it is read, by the permissions that the reader has then.
    Output(String),
    /// The handler's message for the model.
    Failure(String),
    Denial {
        reason: String,
        message: String,
    },
}

impl StoredResult {
    pub fn of(ending: &Ending) -> Option<Self> {
        match ending {
            Ending::Completed(_, output) if output.is_real => {
                Some(Self::Output(output.document.root().to_text()))
            }
            Ending::Failed(_, error) => {
                error.model_message().map(|message| Self::Failure(message.to_owned()))
            }
            Ending::Denied { decision, .. } => Some(Self::Denial {
                reason: decision.reasons().next()?.code().as_str().to_owned(),
                message: ending.denial()?.message,
            }),
            _ => None,
        }
    }

    /// The output as the caller of `job` may see it. `version` is that of the capability which made it; another
    /// version's schema would not say which of its fields to hide.
    pub fn output_for(&self, job: &Job<'_>, version: &str) -> Option<Box<Output>> {
        let Self::Output(text) = self else { return None };
        let capability = job.capability().filter(|capability| capability.version == version)?;
        let mut output = Output::new(parse_json(text).ok()?.into_owned());
        present(job, capability, &mut output).ok().map(|()| output)
    }

    pub fn failure(&self) -> Option<HandlerError> {
        let Self::Failure(message) = self else { return None };
        Some(HandlerError::for_model(message))
    }

    pub fn denial_for(&self, job: &Job<'_>) -> Option<Ending> {
        let Self::Denial { reason, message } = self else { return None };
        let reason = reason.parse().unwrap_or(ReasonCode::DenyRuleMatched);
        Some(Ending::denied_with(job, reason, Some(Addendum::Message(message.clone()))))
    }
}
