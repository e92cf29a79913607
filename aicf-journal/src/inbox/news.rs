//! Telling a model how its held calls ended.

use std::ops::Deref;

use aicf_runtime::__private::engine::{Ending, Output, resumed_job};
use aicf_runtime::{Context, HandlerError, Outcome, ReasonCode};

use super::listing::{Page, expire, list};
use crate::rows::{CallRow, CallState, Index, Namespace, Requester, StoredResult, Transaction};

/// The outcomes that a model has not been told yet. It dereferences to a slice of them, and `Toolset::reply` makes
/// messages of it.
#[derive(Debug)]
#[must_use = "tell the model, and then acknowledge it"]
pub struct News {
    outcomes: Vec<Outcome>,
    requester: Requester,
    /// The id of each outcome's call, and the state that the outcome tells of.
    states: Vec<(String, CallState)>,
}

impl Deref for News {
    type Target = [Outcome];

    fn deref(&self) -> &[Outcome] {
        &self.outcomes
    }
}

impl<'n> IntoIterator for &'n News {
    type Item = &'n Outcome;
    type IntoIter = std::slice::Iter<'n, Outcome>;

    fn into_iter(self) -> Self::IntoIter {
        self.outcomes.iter()
    }
}

pub(super) async fn news(namespace: &Namespace<'_>, context: &Context) -> Result<News, HandlerError> {
    let requester = Requester::of_context(context);
    let (indexes, mut expired) = ([Index::Untold(&requester)], Vec::new());
    let untold = list(
        namespace,
        &indexes,
        (Page::default().size(usize::MAX), i64::MAX),
        |row: CallRow, transaction| {
            let state = row.state_at(transaction.now);
            expired.extend(transaction.is_to_expire(&row).then(|| row.clone()));
            let outcome = outcome_of(namespace, &row, state, context).filter(|_| row.told != Some(state))?;
            Some((outcome, (row.id, state)))
        },
    );
    let (outcomes, states) = untold.await?.into_iter().unzip();
    expire(namespace, expired).await?;
    Ok(News { outcomes, requester, states })
}

/// What the model of `context` is told of a held call in `state`, unless the call still waits or runs.
pub(super) fn outcome_of(
    namespace: &Namespace<'_>,
    row: &CallRow,
    state: CallState,
    context: &Context,
) -> Option<Outcome> {
    let job = resumed_job(namespace.gate, row.call.as_ref()?, context.clone());
    let (result, allowed) = (row.result.as_ref(), job.own(job.open_decision()));
    let denied = |reason| {
        result
            .and_then(|result| result.denial_for(&job))
            .unwrap_or_else(|| Ending::denied_for(&job, reason, None))
    };
    let ending = match state {
        CallState::Waiting | CallState::Approved | CallState::Running => return None,
        CallState::Completed => {
            match result.and_then(|result| result.output_for(&job, &row.capability_version)) {
                Some(output) => Ending::Completed(allowed, output),
                // The model hears that the call ran, and that its result cannot be shown.
                None => Ending::InvalidOutput(allowed, Output::unspecified(), Vec::new()),
            }
        }
        CallState::Failed => {
            let error = result.and_then(StoredResult::failure);
            Ending::Failed(allowed, error.unwrap_or_else(|| HandlerError::new("the handler failed")))
        }
        CallState::Unknown => denied(ReasonCode::OutcomeUnknown),
        CallState::Rejected => denied(ReasonCode::ApprovalRejected),
        CallState::Expired => denied(ReasonCode::ApprovalExpired),
        CallState::Replaced => denied(ReasonCode::Replaced),
        CallState::Denied => denied(ReasonCode::ApprovalMismatch),
    };
    Some(ending.into_outcome(job))
}

pub(super) async fn acknowledge(namespace: &Namespace<'_>, news: &News) -> Result<(), HandlerError> {
    mark_told(namespace, &news.requester, &news.states).await
}

pub(super) async fn mark_told(
    namespace: &Namespace<'_>,
    requester: &Requester,
    states: &[(String, CallState)],
) -> Result<(), HandlerError> {
    if states.is_empty() {
        return Ok(());
    }
    let locks = [namespace.lock_of(requester)];
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    for (id, state) in states {
        if let Some(mut row) = transaction.load::<CallRow>(id).await? {
            row.told = Some(*state);
            row.drop_needless_result(transaction.now);
            transaction.save(row).await?;
        }
    }
    transaction.commit().await
}
