//! From a validated call, through the one gate, to a handler and back.

mod allowed;
mod application;
mod gate;
mod handler;
mod idempotency;
mod job;
mod macros;
mod outcome;
mod reply;
pub(crate) mod trace;

pub use allowed::{Allowed, Proposed};
pub use application::{ApplicationCall, CallError};
pub use gate::{Gather, Run, run};
pub use handler::{Bundle, Capability, FactSet, FactSource, Handler, HandlerError, NoFacts, Route};

pub use job::Job;
pub(crate) use job::{Caller, Envelope};
pub(crate) use outcome::Record;
pub use outcome::{Completed, Denied, Failed, InvalidOutput, Outcome, Refused};
pub use reply::{ErrorCode, ModelError};

use std::pin::Pin;

/// The future of one capability's dispatch. Each is boxed on its own, since one future with an arm
/// for every capability would overflow a debug build's stack.
pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;
