//! Internals for generated code, `aicf-journal`, `aicf-tools` and the adapters. None of
//! it is part of the API, and all of it can change in any release.

/// For generated code, which knows this module as `__aicf`.
pub mod generated {
    pub use std::prelude::v1::{Err, None, Ok, Option, Result, Some};

    pub use aicf_core::__names as impl_names;
    pub use aicf_core::json::{Builder, Json};
    pub use aicf_core::tables::{FORMAT, PackedTables, Schemas, Tables};
    pub use aicf_core::value::variant;
    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};
    pub use serde_json::Value;

    #[cfg(feature = "streams")]
    pub use crate::Stream;
    pub use crate::capability::{InputEnum, decode_input, encode_input};
    pub use crate::context::serialize_facts;
    pub use crate::dispatch::{BindFn, NeedsClock, NeedsFacts, NeedsHistory, NeedsJournal, Supplied, bind};
    pub use crate::gate::Services;
    pub use crate::typed::{
        BySerde, Codec, Decode, Decoded, Direct, Encode, Fields, MapOf, decode_name, decode_rest, default_of,
        deserialize, encode_struct, mismatch, serialize,
    };
    pub use crate::{
        __bundle as impl_bundle, __capability as impl_capability, __default as impl_default,
        __facts as impl_facts, __generated_by as generated_by, __needs_engine as needs_engine,
        __needs_history as needs_history, __needs_outputs as needs_outputs,
        __needs_time_zones as needs_time_zones, __routes as impl_routes,
        __shared_policy as impl_shared_policy, __strings as impl_strings, __struct as impl_struct,
        __union as impl_union, __with_streams as with_streams, Call, Catalog, Clock, Fact, FactSource,
        Handler, Maybe, NoFacts, Refusal, Registry, Toolset, Turn,
    };
    #[cfg(feature = "history")]
    pub use crate::{History, Journaled};

    pub const VERSION: &[u8] = env!("CARGO_PKG_VERSION").as_bytes();
}

/// For `aicf-journal`, and for `aicf-tools`, which takes calls through the real gate with no generated types.
pub mod engine {
    pub use crate::dispatch::pass_to;
    pub use crate::expression::{Evaluator, Inputs, Undecided};
    pub use crate::gate::{
        Books, BoxFuture, Ending, Gate, HostParts, Job, Ledger, PresentedApproval, Services, Step, Verdict,
        amend, amendment, catching_panics, decide_job, decide_offer, deny_spent, derived_key, event_of, pass,
        pend, present, reject, rejection, resumed_job, stored_job,
    };
    pub use crate::outcome::{Addendum, Output};
    pub use crate::policy::effect_of_undecided;
    pub use crate::random::random_bits;
    pub use crate::schema_walk::{for_each_applied, for_each_passing};
}

/// For `aicf-sqlx` and `aicf-journal`: the rows that history and the journal are kept in.
#[cfg(feature = "history")]
pub mod storage {
    pub use crate::history::{Lists, Moment, Plan, Taken, delete_expired, normal_text, spend_in};
    pub use crate::storage::*;
}
