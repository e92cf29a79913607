//! The part of aicf that ships in a host: it picks the tools that a user may be offered, parses a
//! model's calls into generated types, and decides whether each is allowed, needs approval or is
//! denied.
//!
//! Everything starts at the `REGISTRY` that `aicf-codegen` or `aicf-macros` generates from a folder of
//! capability manifests. It is a [`Registry`]:
//!
//! 1. [`Registry::toolset`] gives the [`Toolset`] for a [`Context`] on a [`Provider`].
//! 2. [`Toolset::parse_turn`] or `Toolset::stream` gives the model's [`Turn`], with its [`Call`]s.
//! 3. [`Call::dispatch`] decides one, and gives its [`Handler`] an [`Allowed`] if it may run.
//! 4. [`Turn::reply`] turns the [`Outcome`]s into the provider's next messages.
//! 5. [`Registry::resume`] runs a [`PendingCall`] once it has its [`Approval`].
//!
//! Rules get what they read from the host: facts from a [`FactSource`], the time from a [`Clock`], and
//! earlier calls from the [`Store`] of its [`History`]. An [`Observer`] gets an [`Event`] for every call.
//!
//! This crate opens no socket or file, and needs no particular async runtime.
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
//! - `regex-engine`, on by default, matches the patterns that do not become tables at build time: large
//!   ones, and those with lookaround, `\b`, `\p{..}` or a backreference. A bundle that needs it does not
//!   compile without it.
//! - `history`, on by default, adds [`Store`] and [`MemoryStore`]. A bundle that has records or a journal does
//!   not compile without it.
//! - `outputs`, on by default, hides fields with `x-permission` and shortens results to `max_result_bytes`. A
//!   bundle that has either does not compile without it.
//! - `streams`, on by default, adds `Toolset::stream`.
//! - `search` adds `Toolset::search` and `Toolset::defer`, for bundles of many tools.
//! - `time-zones` builds in the zone database, for rules that name a zone such as `Europe/Paris`. A bundle that
//!   needs it does not compile without it.
//! - `testing` adds `Allowed::for_test`. Keep it to dev-dependencies.
//! - `tracing` adds an `aicf.call` span for each dispatched call.

// The modules are in dependency order: each imports only from those listed above it.
mod call_id;
mod debug_fields;
mod features;
mod handler_error;
mod random;
#[allow(missing_docs, reason = "partly public only for aicf-journal")]
mod schema_walk;
mod serde_object;

mod diagnostic;
#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod typed;

mod arguments;

#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod capability;
#[allow(missing_docs, reason = "partly public only for generated code")]
mod context;
#[cfg(feature = "history")]
mod entry;

#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod expression;

#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod policy;

mod approval;

#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod outcome;

#[cfg(feature = "outputs")]
mod trimming;

#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod gate;

#[cfg(feature = "history")]
#[allow(missing_docs, reason = "public only for aicf-sqlx and aicf-journal")]
mod storage;

#[cfg(feature = "history")]
#[allow(missing_docs, reason = "partly public only for aicf-journal")]
mod history;

#[allow(missing_docs, reason = "partly public only for generated code and aicf-tools")]
mod dispatch;

mod wire;

mod catalog;
mod include;
mod registry;

#[doc(hidden)]
#[path = "private.rs"]
#[allow(missing_docs, reason = "it is no part of the API")]
pub mod __private;

pub use aicf_core::json::JsonSource;
pub use aicf_core::tables::{
    AutonomyTier, CapabilityInfo, CapabilityStatus, CapabilityType, EntityInfo, LifecycleStep, LogLevel,
    Operation, Provider, Relationship, RiskTier, SideEffect, Status,
};
pub use aicf_core::text::UnknownName;
pub use approval::{Approval, Need, PendingCall, ReviewError, ReviewErrorKind, Reviewers, ShownFact};
pub use arguments::{Arguments, Refusal};
pub use call_id::CallId;
pub use capability::{Bundle, Capability, FactOwner, NoFacts};
pub use catalog::{Catalog, ObserverAlreadySet, UnknownCapability};
pub use context::{Context, Fact, FactSet, Options};
pub use diagnostic::{Diagnostic, DiagnosticCode};
pub use dispatch::{
    Allowed, ApplicationCall, Call, CallError, FactSource, Handler, Only, Proposed, Resumption, Route,
    Serves, Subset,
};
pub use gate::{Claim, Clock};
pub use handler_error::HandlerError;
#[cfg(feature = "history")]
pub use history::{History, Journaled, KeepsJournal, Store};
pub use outcome::{
    Completed, Denied, ErrorCode, Event, EventOutcome, Failed, InvalidOutput, ModelError, Observer, Outcome,
    Refused, ShadowVerdict,
};
pub use policy::{Audit, Decision, InvalidFact, Reason, ReasonCode, Request};
pub use registry::Registry;
/// The JSON crate whose `Value` holds results, and the values that a schema gives no type.
pub use serde_json;
#[cfg(feature = "history")]
pub use storage::MemoryStore;
pub use typed::Maybe;
#[cfg(feature = "streams")]
pub use wire::Stream;
pub use wire::{
    CacheDuration, Exclusion, ExclusionReason, OtherCall, OtherResult, Tool, Tools, Toolset, Turn,
};
#[cfg(feature = "search")]
pub use wire::{Deferred, Found};

/// What an implementation of [`Store`] works with.
#[cfg(feature = "history")]
pub mod store {
    pub use aicf_core::tables::Scope;

    pub use crate::entry::Entry;
    pub use crate::expression::MAX_ENTRIES;
    pub use crate::history::{Access, Append, Decide, ListId};
}
