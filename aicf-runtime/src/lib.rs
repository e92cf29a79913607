//! The part of aicf that ships in a host: it picks the tools that a user may be offered, parses a
//! model's calls into generated types, and decides whether each is allowed, needs approval or is
//! denied.
//!
//! Everything starts at the `REGISTRY` that `aicf-codegen` or `aicf-macros` generates from a folder of
//! capability manifests. It is a [`Registry`]:
//!
//! 1. [`Registry::toolset`] gives the [`Toolset`] for a [`Context`] on a [`Provider`].
//! 2. [`Toolset::parse_response`] gives the model's [`Call`]s.
//! 3. [`Call::dispatch`] decides one, and gives its [`Handler`] an [`Allowed`] if it may run.
//! 4. [`Toolset::reply`] turns the [`Outcome`]s into the provider's next messages.
//! 5. [`Registry::resume`] runs a [`PendingCall`] once it has its [`Approval`].
//!
//! This crate opens no socket or file, stores nothing, and needs no particular async runtime.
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
//! `tracing` adds an `aicf.call` span for each dispatched call.

mod approval;
mod call;
mod catalog;
mod diagnostic;
mod dispatch;
mod hash;
mod include;
#[allow(missing_docs, reason = "public only for generated code")]
mod json;
mod named;
mod policy;
mod provider;
mod registry;
#[allow(missing_docs, reason = "public only for generated code")]
mod schema;
mod toolset;
#[allow(missing_docs, reason = "public only for generated code")]
mod typed;
mod wording;

pub use approval::{Approval, Claim, Need, PendingCall, Resumption};
pub use call::{Arguments, Call, CallId, Refusal};
pub use catalog::{
    AutonomyTier, CapabilityInfo, CapabilityStatus, CapabilityType, Catalog, EntityInfo, LifecycleStep,
    LogLevel, Relationship, RiskTier, SideEffect,
};
pub use diagnostic::{Diagnostic, DiagnosticCode};
pub use dispatch::{
    Allowed, ApplicationCall, Bundle, CallError, Capability, Completed, Denied, ErrorCode, FactSource,
    Failed, Handler, HandlerError, InvalidOutput, ModelError, NoFacts, Outcome, Proposed, Refused, Route,
};
pub use json::JsonSource;
pub use named::UnknownName;
pub use policy::{Audit, Context, Decision, Fact, Operation, Options, Reason, ReasonCode, Request, Status};
pub use provider::Provider;
pub use registry::Registry;
/// The JSON crate whose `Value` holds results, and the values that a schema gives no type.
pub use serde_json;
pub use toolset::{Exclusion, ExclusionReason, Tool, Tools, Toolset};
pub use typed::Maybe;

/// What generated code and the generator need. It is not part of the API and changes in any release.
#[doc(hidden)]
pub mod __private {
    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};
    pub use serde_json::Value;

    pub use crate::catalog::{Compiled, Shape, is_restricted};
    pub use crate::dispatch::{FactSet, Run, run};
    pub use crate::hash::sha256;
    pub use crate::json::{Builder, Document, Json, Kind, MAX_DEPTH, Number, Types, quoted, write_string};
    pub use crate::named::deserialize_name;
    pub use crate::policy::{Condition, MissingBehavior, Rule, Test};
    pub use crate::provider::SEMANTIC_KERNEL_PLUGIN;
    pub use crate::registry::Decoder;
    pub use crate::schema::{
        Automaton, Bound, Check, Format, Id, List, Matcher, Pattern, Property, Schema, Schemas, Text,
        Violation,
    };
    pub use crate::toolset::{Descriptor, Excerpt, Offer, Strict, StrictBudget};
    pub use crate::typed::{
        Decode, Encode, Field, Guard, Layout, Mismatch, Presence, Variant, decode_field, deserialize,
        serialize,
    };
    pub use crate::wording::{listed, nearest, printable, shorten, shown, suggestion, ticked};
    pub use crate::{
        __bundle as impl_bundle, __capability as impl_capability, __default as impl_default,
        __facts as impl_facts, __generated_by as generated_by, __handlers as impl_handlers,
        __named_enum as named_enum, __names as impl_names, __strings as impl_strings,
        __struct as impl_struct, __union as impl_union,
    };
    pub use crate::{
        AutonomyTier, Bundle, Capability, CapabilityInfo, CapabilityStatus, CapabilityType, Catalog,
        EntityInfo, Fact, FactSource, Handler, LifecycleStep, LogLevel, Maybe, NoFacts, Refusal, Registry,
        Relationship, RiskTier, Route, SideEffect,
    };

    pub const VERSION: &[u8] = env!("CARGO_PKG_VERSION").as_bytes();
}
