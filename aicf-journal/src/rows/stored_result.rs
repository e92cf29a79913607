//! What a model is to be told of a call, kept for repeats and for news.

use std::collections::HashSet;

use aicf_core::json::{Json, parse_json};
use aicf_core::schema::Validator;
use aicf_core::tables::Check;
use aicf_runtime::__private::engine::{Addendum, Ending, Job, Output, for_each_applied, present};
use aicf_runtime::{HandlerError, ReasonCode};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredResult {
    /// The whole output as JSON text. Fields are hidden when it is read, by the permissions that the reader has then.
    Output(String),
    /// An output that has hidden fields, each as its `Json::index` and its permission. A later bundle may no longer
    /// declare such a field, and so no longer hide it.
    Guarded {
        output: String,
        hidden: Vec<(usize, String)>,
    },
    /// The handler's message for the model.
    Failure(String),
    Denial {
        reason: String,
        message: String,
    },
}

impl StoredResult {
    pub fn of(job: &Job<'_>, ending: &Ending) -> Option<Self> {
        match ending {
            Ending::Completed(_, output) if output.is_real => {
                let (hidden, output) =
                    (hidden_fields(job, output.document.root()), output.document.root().to_text());
                Some(if hidden.is_empty() { Self::Output(output) } else { Self::Guarded { output, hidden } })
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
        let (text, hidden_then) = match self {
            Self::Output(output) => (output, &[][..]),
            Self::Guarded { output, hidden } => (output, &hidden[..]),
            _ => return None,
        };
        let capability = job.capability().filter(|capability| capability.version == version)?;
        let document = parse_json(text).ok()?.into_owned();
        let withheld = |fields: &[(usize, String)]| -> HashSet<usize> {
            let lacking = fields.iter().filter(|(_, permission)| !job.context.has_permission(permission));
            lacking.map(|(index, _)| *index).collect()
        };
        let may_read = capability.permissions.iter().all(|permission| job.context.has_permission(permission))
            && withheld(hidden_then).is_subset(&withheld(&hidden_fields(job, document.root())));
        let mut output = Output::new(document);
        (may_read && present(job, capability, &mut output).is_ok()).then_some(output)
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

/// The fields of `output` that the schema of `job`'s capability marks with `x-permission`.
fn hidden_fields(job: &Job<'_>, output: Json<'_>) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    if let Some(capability) = job.capability().filter(|own| !own.compiled.hiding_permissions.is_empty()) {
        let validator = &mut Validator::new(&job.gate.tables.schemas, output);
        for_each_applied(
            validator,
            capability.compiled.output.schema,
            output,
            None,
            &mut |_, check, value| {
                if let Check::Permission(permission) = check {
                    found.push((value.index(), permission.to_string()));
                }
            },
        );
    }
    found
}
