//! What the gate, which decides and runs every call, borrows from the host for one call.

use std::any::Any;
use std::sync::Arc;

use super::Clock;
use super::ledger::{Books, BoxFuture};
use crate::context::{Context, Fact};
use crate::outcome::Output;
use crate::{Approval, Decision, HandlerError};

/// The host's fact lookups and handler for one call. None of them has been run yet.
pub struct HostParts<'a> {
    pub fact_sources: Vec<FactLookup<'a>>,
    pub handler: BoxedHandler<'a>,
}

/// What a host lends to every call, whatever its capability.
#[derive(Clone, Copy, Default)]
pub struct Services<'a> {
    pub clock: Option<&'a dyn Clock>,
    /// The bundle's namespace, and its store or journal.
    pub books: Option<(&'a str, &'a dyn Books)>,
}

/// One fact source's lookup. It returns the facts twice: by name for the rules, and as the generated `Facts`
/// struct for the handler.
pub type FactLookup<'a> = BoxFuture<'a, Result<(Vec<(&'a str, Fact)>, TypedFacts), HandlerError>>;

pub type TypedFacts = Box<dyn Any + Send + Sync>;

pub type BoxedHandler<'a> =
    Box<dyn FnOnce(Permit) -> BoxFuture<'a, Result<Box<Output>, HandlerError>> + Send + 'a>;

/// What a handler gets beside its input. Only the gate makes one.
#[non_exhaustive]
pub struct Permit {
    pub context: Context,
    pub decision: Arc<Decision<'static>>,
    pub approval: Option<Approval>,
    pub facts: Vec<TypedFacts>,
}
