//! The calls that wait for reviewers.

use aicf_rmcp::Approvals;
use aicf_runtime::{Clock, Context, HandlerError, Outcome, PendingCall, ReasonCode, ReviewError, Store};

use crate::office::Office;
use crate::{staff, tools};

impl Approvals for Office {
    async fn spend(&self, id: String) -> Result<(), HandlerError> {
        self.store.spend(id).await
    }

    async fn enqueue(&self, pending: &mut PendingCall) -> Result<(), HandlerError> {
        pending.set_reference(format!("review-{}", pending.id()));
        self.execute("REPLACE INTO pending VALUES (?, ?)", &[pending.id(), &serde_json::to_string(pending)?])
            .await
    }
}

/// What came of one reviewer's yes.
pub enum Review {
    Refused(ReviewError),
    /// It needs more reviewers.
    Counted,
    Resumed(Outcome),
}

/// The context of the user who made the call. A real host looks up that user's current permissions.
fn requester(pending: &PendingCall) -> Context {
    staff::clerk(pending.user_id().unwrap_or_default(), pending.tenant_id().unwrap_or_default())
}

pub async fn waiting(office: &Office) -> Result<Vec<PendingCall>, HandlerError> {
    office.rows("SELECT call FROM pending", &[]).await
}

/// Queues a call. One that cannot be queued is rejected, so that the model does not wait for it.
pub async fn keep(office: &Office, mut pending: PendingCall) -> Outcome {
    let Err(error) = office.enqueue(&mut pending).await else { return Outcome::Pending(pending) };
    eprintln!("a pending call could not be kept: {error}");
    // The call was never stored, so nothing can resume it, and the closure need not mark its id as used.
    let (requester, note) = (requester(&pending), Some("It could not be put before a reviewer."));
    let rejection = tools::REGISTRY.reject(&pending, &requester, note, |_| async { Ok(()) }).await;
    rejection.unwrap_or(Outcome::Pending(pending))
}

pub async fn approve(
    office: &Office,
    pending: &mut PendingCall,
    reviewer: &Context,
) -> Result<Review, HandlerError> {
    let read = serde_json::to_string(pending)?;
    let approval = match pending.approve(reviewer) {
        Err(error) => return Ok(Review::Refused(error)),
        Ok(None) => return replace(office, &read, pending).await.map(|()| Review::Counted),
        Ok(Some(approval)) => approval,
    };
    let resumption =
        tools::REGISTRY.resume(pending, &approval, &requester(pending), office.now(), |id| office.spend(id));
    let outcome = resumption.dispatch(office).await;
    let may_pass = [ReasonCode::FactsUnavailable, ReasonCode::HistoryUnavailable];
    if let Outcome::Pending(again) = &outcome {
        replace(office, &read, again).await?;
    } else if !may_pass.iter().any(|code| outcome.decision().has_reason(*code)) {
        office.execute("DELETE FROM pending WHERE id = ?", &[pending.id()]).await?;
    }
    Ok(Review::Resumed(outcome))
}

/// Stores a call only if its row is still as it was `read`, so that no review overwrites another.
async fn replace(office: &Office, read: &str, pending: &PendingCall) -> Result<(), HandlerError> {
    let update = "UPDATE pending SET call = ? WHERE id = ? AND call = ? RETURNING 'null'";
    let changed = office.rows::<()>(update, &[&serde_json::to_string(pending)?, pending.id(), read]).await?;
    if changed.is_empty() { Err(HandlerError::new("another review came first; try again")) } else { Ok(()) }
}
