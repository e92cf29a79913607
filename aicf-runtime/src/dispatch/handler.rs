//! What a host implements.

use super::{Allowed, Proposed};
use crate::capability::{Capability, FactOwner};
use crate::handler_error::HandlerError;

/// Does the work of the capability `C`. It is called only after an allowed decision.
///
/// ```
/// use aicf_runtime::{Allowed, Capability, Handler, HandlerError};
///
/// struct Closed;
///
/// // A real host has one impl for each generated capability, such as `Handler<get::Capability>`.
/// impl<C: Capability> Handler<C> for Closed {
///     async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
///         Err(HandlerError::for_model("The shop is closed.").without_effect())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no handler for `{C}`",
    label = "a handler is missing",
    note = "write `impl Handler<{C}> for {Self}` with an `async fn handle`"
)]
pub trait Handler<C: Capability>: Sync {
    /// Runs one call. Write it as an `async fn`.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The model is told only what [`HandlerError::for_model`] marks for it.
    fn handle(&self, call: Allowed<C>) -> impl Future<Output = Result<C::Output, HandlerError>> + Send;
}

/// Looks up the facts that the rules of a capability or a shared policy read. It is called for each
/// decision, and so again when a pending call resumes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not supply the facts that the rules of `{C}` read",
    label = "a fact source is missing",
    note = "write `impl FactSource<{C}> for {Self}` with an `async fn facts`"
)]
pub trait FactSource<C: FactOwner>: Sync {
    /// Looks up the facts for one call, which is valid but not yet authorized. Write it as an `async fn`.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The call is then denied. A record that does not exist is no error: give `None`.
    fn facts(&self, call: &Proposed<C>) -> impl Future<Output = Result<C::Found, HandlerError>> + Send;
}
