//! What the gate, which decides and runs every call, borrows from the host for one call.

use std::any::Any;
use std::sync::Arc;

use super::Clock;
use crate::__private::engine::Output;
use crate::context::{Context, Fact};
use crate::history::{BoxFuture, DynStore};
use crate::{Approval, Decision, HandlerError};

/// The host's fact lookups, clock, store and handler for one call. None of them has been run yet.
pub struct HostParts<'a> {
    pub fact_sources: Vec<FactLookup<'a>>,
    pub clock: Option<&'a dyn Clock>,
    /// The bundle's namespace, and the store.
    pub store: Option<(&'a str, &'a dyn DynStore)>,
    pub handler: BoxedHandler<'a>,
}

impl<'a> HostParts<'a> {
    #[inline]
    pub fn new(handler: BoxedHandler<'a>) -> Self {
        Self { fact_sources: Vec::new(), clock: None, store: None, handler }
    }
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
