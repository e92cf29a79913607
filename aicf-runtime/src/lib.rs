//! The part of aicf that ships in a host: it picks the tools that a user may be offered, parses a
//! model's calls into generated types, and decides whether each is allowed, needs approval or is
//! denied.
//!
//! Everything starts at the `REGISTRY` that `aicf-codegen` or `aicf-macros` generates from a folder of
//! capability manifests. It is a [`Registry`]:
//!
//! 1. [`Registry::toolset`] gives the [`Toolset`] for a [`Context`] on a [`Provider`].
//! 2. [`Toolset::parse_turn`] or [`Toolset::stream`] gives the model's [`Turn`], with its [`Call`]s.
//! 3. [`Call::dispatch`] decides one, and gives its [`Handler`] an [`Allowed`] if it may run.
//! 4. [`Turn::reply`] turns the [`Outcome`]s into the provider's next messages.
//! 5. [`Registry::resume`] runs a [`PendingCall`] once it has its [`Approval`].
//!
//! Rules get what they read from the host: facts from a [`FactSource`], the time from a [`Clock`], and earlier
//! calls from the [`Store`] of its [`History`]. An [`Observer`] gets an [`Event`] for every call.
//!
//! This crate opens no socket or file, reads no clock, and needs no particular async runtime.
//!
//! ```
//! use aicf_runtime::{Arguments, AutonomyTier, Context};
//!
//! let context = Context::new(AutonomyTier::A2).user("u1").tenant("t1").permissions(["ticket.read"]);
//! assert_eq!(context.tenant_id(), Some("t1"));
//!
//! // What a model sends is never repaired.
//! let refusal = Arguments::parse(r#"{"ticket_id": "TC"#).unwrap_err();
//! assert_eq!(refusal.to_string(), "the arguments are not JSON: the text is cut off at byte 17");
//! ```
//!
//! # Features
//!
//! - `regex-engine`, on by default, matches the patterns that do not become tables at build time: large ones, and
//!   those with lookaround, `\b`, `\p{..}` or a backreference. A bundle that needs it does not compile without it.
//! - `search` adds `Toolset::search` and `Toolset::defer`, for bundles of many tools.
//! - `tracing` adds an `aicf.call` span for each dispatched call.

// From the leaves up. A module imports only from those above it here.
mod random;
mod serde_object;
mod text;
mod time;

#[allow(missing_docs, reason = "public only for generated code")]
mod json;

#[allow(missing_docs, reason = "public only for generated code")]
mod tables;

#[allow(missing_docs, reason = "public only for generated code")]
mod schema;
#[allow(missing_docs, reason = "public only for generated code")]
mod typed;

mod diagnostic;
mod error;

mod arguments;
mod context;
mod history;

#[allow(missing_docs, reason = "public only for aicf's other crates")]
mod expression;

#[allow(missing_docs, reason = "public only for aicf's other crates")]
mod policy;
mod provider;

mod approval;
#[cfg(feature = "search")]
mod search;
mod selection;
mod stream;

#[allow(missing_docs, reason = "public only for aicf's other crates")]
mod outcome;

#[allow(missing_docs, reason = "public only for aicf's other crates")]
mod gate;

#[allow(missing_docs, reason = "public only for generated code")]
mod dispatch;

mod toolset;

mod catalog;

mod include;
mod registry;

#[doc(hidden)]
#[path = "private.rs"]
#[allow(missing_docs, reason = "it is no part of the API")]
pub mod __private;

pub use approval::{Approval, Need, PendingCall, ReviewError, ReviewErrorKind, Reviewers};
pub use arguments::{Arguments, Refusal};
pub use catalog::{Catalog, ObserverAlreadySet};
pub use context::{Context, Fact, FactSet, Options};
pub use diagnostic::{Diagnostic, DiagnosticCode};
pub use dispatch::{
    Allowed, ApplicationCall, Bundle, Call, CallError, Capability, FactOwner, FactSource, Handler, History,
    NoFacts, Only, Proposed, Resumption, Route, Serves, Subset,
};
pub use error::HandlerError;
pub use gate::{Claim, Clock};
pub use history::{MemoryStore, Store};
pub use json::JsonSource;
pub use outcome::{
    Completed, Denied, ErrorCode, Event, EventOutcome, Failed, InvalidOutput, ModelError, Observer, Outcome,
    Refused, Returns,
};
pub use policy::{Audit, Decision, InvalidFact, Reason, ReasonCode, Request, Status};
pub use provider::CallId;
pub use registry::Registry;
pub use selection::{Exclusion, ExclusionReason, Tool, Tools};
/// The JSON crate whose `Value` holds results, and the values that a schema gives no type.
pub use serde_json;
pub use tables::{
    AutonomyTier, CapabilityInfo, CapabilityStatus, CapabilityType, EntityInfo, LifecycleStep, LogLevel,
    Operation, Provider, Relationship, RiskTier, SideEffect,
};
pub use text::UnknownName;
pub use toolset::{CacheDuration, OtherCall, OtherResult, Stream, Toolset, Turn};
#[cfg(feature = "search")]
pub use toolset::{Deferred, Found};
pub use typed::Maybe;

/// What an implementation of [`Store`] works with.
pub mod store {
    pub use crate::history::{Access, Append, Decide, Entry, ListId, MAX_ENTRIES};
    pub use crate::tables::Scope;
}
