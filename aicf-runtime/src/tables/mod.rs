//! A bundle as plain rows, linked by index. The generator builds them, generated code holds them
//! packed, and everything else in this crate reads them.

mod bundle;
mod capability;
#[cfg_attr(not(feature = "regex-engine"), path = "no_engine.rs")]
mod engine;
mod entity;
mod expression;
mod layout;
mod mask;
mod offer;
mod packed_rows;
mod packing;
mod pattern;
mod policy;
mod row;
mod schema;
mod schemas;
mod shortcut;
mod vocabulary;

pub use bundle::{PackedTables, Tables};
pub use capability::{CapabilityInfo, Compiled, is_restricted};
#[cfg(feature = "regex-engine")]
pub use engine::compile_pattern;
pub use entity::{EntityInfo, Relationship};
pub use expression::{Arithmetic, Comparison, Expr, Expression, FieldTest, Function, Macro, Name, TextTest};
pub use layout::{Field, Guard, Layout, Presence, Rest, Shape, Variant};
pub use mask::Mask;
pub use offer::{Descriptor, Excerpt, Offer, Strict, StrictBudget};
pub use packed_rows::FORMAT;
pub use packing::Packed;
pub use pattern::{Alphabet, Automaton, Matcher, Pattern};
pub use policy::{
    DeclaredFact, HistoryList, MissingBehavior, Policy, Reach, Record, RecordValue, Review, ReviewerRule,
    Rule, Scope, Trigger,
};
pub use row::{Id, List, Text};
pub use schema::{Bound, Check, Format, Properties, Property, Schema};
pub use schemas::Schemas;
pub use vocabulary::{
    AutonomyTier, CapabilityStatus, CapabilityType, LifecycleStep, LogLevel, Operation, Provider, RiskTier,
    SideEffect,
};
