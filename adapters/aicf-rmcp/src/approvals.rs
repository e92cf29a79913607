//! What a host does about pending calls.

use aicf_runtime::{HandlerError, PendingCall};

/// A host's part in approvals.
pub trait Approvals: Sync {
    /// Marks `id` as used, and fails if it was used before, so that an approval or an answer counts only
    /// once. The id is that of a pending call, or of a question that asked the user to approve one. Any
    /// store's [`spend`](aicf_runtime::Store::spend) does that.
    ///
    /// # Errors
    ///
    /// If the id is spent, or that cannot be found out. The call then does not run.
    fn spend(&self, id: String) -> impl Future<Output = Result<(), HandlerError>> + Send;

    /// Keeps a call for other reviewers, or for a requester whose client cannot be asked. It can set the
    /// call's [reference](PendingCall::set_reference), which the client is told.
    ///
    /// # Errors
    ///
    /// If the call could not be kept. The client gets an internal error that does not include this error's
    /// text.
    fn enqueue(&self, pending: &mut PendingCall) -> impl Future<Output = Result<(), HandlerError>> + Send;
}
