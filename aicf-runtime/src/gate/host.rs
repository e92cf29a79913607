//! What the gate borrows from the host for one call.

use std::any::Any;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::SystemTime;

use crate::approval::{Approval, unix_seconds};
use crate::context::{Context, Fact};
use crate::error::HandlerError;
use crate::history::{BoxFuture, DynStore};
use crate::outcome::Output;
use crate::policy::Decision;

/// Tells the time, to rules that read `now` or history. aicf reads no clock itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no clock, and the bundle's rules read the time",
    label = "a clock is missing",
    note = "write `impl Clock for {Self} {{ fn now(&self) -> SystemTime {{ SystemTime::now() }} }}`"
)]
pub trait Clock: Sync {
    /// The time. A call with history asks again while it holds the store's lock, so it must be quick.
    fn now(&self) -> SystemTime;
}

/// Spends a pending call, given its id: a closure such as `|id| store.spend(id)`.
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

/// An approval as it is presented with a call.
pub struct Grant<'a> {
    pub(super) approval: Approval,
    pub(super) now: u64,
    /// It does nothing until it is awaited.
    pub(super) claim: BoxFuture<'a, Result<(), HandlerError>>,
}

impl<'a> Grant<'a> {
    pub fn new(approval: Approval, now: SystemTime, claim: impl Claim + 'a) -> Self {
        let id = approval.id().to_owned();
        Self { approval, now: unix_seconds(now), claim: Box::pin(async move { claim(id).await }) }
    }
}

/// What one fact source found: each value under its name, and the generated struct that they came from.
pub struct FetchedFacts {
    pub named: Vec<(&'static str, Fact)>,
    pub typed: Box<dyn Any + Send + Sync>,
}

pub type FactFuture<'a> = BoxFuture<'a, Result<FetchedFacts, HandlerError>>;

/// What a handler gets beside its input. Only the gate makes one.
#[non_exhaustive]
pub struct Permit {
    pub context: Context,
    pub decision: Arc<Decision<'static>>,
    pub approval: Option<Approval>,
    pub facts: Vec<Box<dyn Any + Send + Sync>>,
}

pub type Handle<'a> = Box<dyn FnOnce(Permit) -> BoxFuture<'a, Result<Box<Output>, HandlerError>> + Send + 'a>;

/// The host's part in one call. None of it has started.
pub struct Host<'a> {
    pub fact_sources: Vec<FactFuture<'a>>,
    /// Facts that need no looking up.
    pub known_facts: Vec<(&'a str, Fact)>,
    pub clock: Option<&'a dyn Clock>,
    /// The bundle's namespace, and the store.
    pub store: Option<(&'a str, &'a dyn DynStore)>,
    pub handler: Handle<'a>,
}

impl<'a> Host<'a> {
    pub fn new(handler: Handle<'a>) -> Self {
        Self { fact_sources: Vec::new(), known_facts: Vec::new(), clock: None, store: None, handler }
    }
}

/// Awaits the host's own code, and makes an error of a panic in it, so that the call is still answered.
pub(super) async fn catching_panics<T>(
    work: impl Future<Output = Result<T, HandlerError>>,
) -> Result<T, HandlerError> {
    let mut work = pin!(work);
    poll_fn(|context| {
        catch_unwind(AssertUnwindSafe(|| work.as_mut().poll(context)))
            .unwrap_or_else(|payload| Poll::Ready(Err(panic_error(&*payload))))
    })
    .await
}

#[cold]
fn panic_error(payload: &(dyn Any + Send)) -> HandlerError {
    let message =
        payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    HandlerError::new(format!("panicked: {}", message.unwrap_or("with no message")))
}
