//! What generated code and aicf's other crates need, sorted by who needs it. None of it is part of the
//! API, and all of it can change in any release.

/// For generated code, which knows this module as `__aicf`.
pub mod generated {
    pub use std::prelude::v1::{Err, None, Ok, Option, Result, Some};

    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};
    pub use serde_json::Value;

    pub use crate::dispatch::{
        BindFn, Inputs, NeedsClock, NeedsFacts, NeedsHistory, bind, decode_input, encode_input,
    };
    pub use crate::json::{Builder, Json};
    pub use crate::tables::{FORMAT, PackedTables, Schemas, Tables};
    pub use crate::text::{deserialize_name, parse_name};
    pub use crate::typed::{
        BySerde, Codec, Decode, Direct, Encode, Fields, MAX_GROUP, MapOf, Mismatch, decode_name, decode_rest,
        default_of, deserialize, encode_struct, serialize, variant,
    };
    pub use crate::{
        __bundle as impl_bundle, __capability as impl_capability, __default as impl_default,
        __facts as impl_facts, __generated_by as generated_by, __names as impl_names,
        __needs_engine as needs_engine, __routes as impl_routes, __shared_policy as impl_shared_policy,
        __strings as impl_strings, __struct as impl_struct, __union as impl_union,
    };
    pub use crate::{
        Call, Catalog, Clock, Fact, FactSource, Handler, History, Maybe, NoFacts, Refusal, Registry, Toolset,
    };

    pub type Decoded<T> = Result<T, Mismatch>;

    pub const VERSION: &[u8] = env!("CARGO_PKG_VERSION").as_bytes();
}

/// The table format, which the generator builds.
pub mod tables {
    pub use crate::json::{Number, Types};
    pub use crate::tables::*;
}

/// The flat JSON document, which manifests are read into as well.
pub mod json {
    pub use crate::json::{Builder, Document, Json, Kind, MAX_DEPTH, canonical, quoted, shown, write_string};
}

/// Helpers for names and messages.
pub mod text {
    pub use crate::provider::SEMANTIC_KERNEL_PLUGIN;
    pub use crate::text::{
        Suggestions, backticked, listed, named_enum, nearest, printable, sha256, shorten, suggestion,
    };
}

/// The runtime's own steps, which the generator and the tools run in place of copies.
pub mod engine {
    pub use crate::expression::{Evaluator, Inputs, Undecided};
    pub use crate::gate::{Gate, Grant, Host, Job, amend, deny_spent, pass, reject, resumed_job};
    pub use crate::outcome::Output;
    pub use crate::policy::{Effect, Past, decide, effect_of_undecided};
    pub use crate::schema::{Violation, is_valid, violations};
    pub use crate::time::Timestamp;
    pub use crate::typed::{layouts_at, normalize};
}
