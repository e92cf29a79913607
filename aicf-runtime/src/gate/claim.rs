//! Spending an approval, so that its call runs only once.

use std::time::SystemTime;

use super::ledger::BoxFuture;
use crate::approval::unix_seconds;
use crate::{Approval, HandlerError};

/// Marks a pending call's id as used ("spends" it): a closure such as `|id| store.spend(id)`.
///
/// It is called after every other check and just before the handler, which runs only if it returns `Ok`.
/// It must succeed at most once for each id, across all threads and processes; an `INSERT` into a table
/// whose primary key is the id does that.
pub trait Claim: FnOnce(String) -> <Self as Claim>::Future + Send {
    /// What the closure returns.
    type Future: Future<Output = Result<(), HandlerError>> + Send;
}

impl<C, F> Claim for C
where
    C: FnOnce(String) -> F + Send,
    F: Future<Output = Result<(), HandlerError>> + Send,
{
    type Future = F;
}

/// An approval that accompanies a call, with the current time for checking its deadline and its `Claim`.
pub struct PresentedApproval<'a> {
    pub(super) approval: Approval,
    pub(super) now: u64,
    /// Spends the approval. The host's closure is not called until this future is awaited.
    pub(super) claim: BoxFuture<'a, Result<(), HandlerError>>,
}

impl<'a> PresentedApproval<'a> {
    pub fn new(approval: Approval, now: SystemTime, claim: impl Claim + 'a) -> Self {
        let id = approval.id().to_owned();
        Self { approval, now: unix_seconds(now), claim: Box::pin(async move { claim(id).await }) }
    }
}
