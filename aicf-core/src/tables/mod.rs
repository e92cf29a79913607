//! A bundle as plain rows that refer to each other by index. The generator builds the rows, generated code
//! holds them packed into strings, and the validator and the runtime read them.

mod capability_info;
mod compiled_pattern;
mod effect;
mod entity_info;
mod expression;
mod layout;
mod mask;
mod offer;
mod packed_rows;
mod packed_tables;
mod packing;
mod pattern;
mod policy_row;
mod provider;
mod row;
mod schema;
mod schemas;
mod shortcut;
#[expect(clippy::module_inception, reason = "the file is named for its type")]
mod tables;
mod vocabulary;

pub use capability_info::{CapabilityInfo, Compiled, is_restricted};
pub use compiled_pattern::{RegexEngine, RegexSearch};
pub use effect::Effect;
pub use entity_info::{EntityInfo, Relationship};
pub use expression::{
    Arithmetic, Calendar, Comparison, Expr, Expression, FieldTest, Function, HistoryRead, LookUp, Macro,
    Meaning, Name, Reading, TextTest,
};
pub use layout::{FieldLayout, Guard, Layout, MAX_GROUP, Presence, Rest, Shape, Variant};
pub use mask::Mask;
pub use offer::{Descriptor, Excerpt, Offer, Strict, StrictBudget};
pub use packed_rows::FORMAT;
pub use packed_tables::PackedTables;
pub use packing::Packed;
pub use pattern::{Alphabet, Automaton, Matcher, Pattern};
pub use policy_row::{
    DeclaredFact, FactPart, HistoryList, MissingBehavior, PolicyRow, Reach, Record, RecordValue, Review,
    ReviewerRule, RuleRow, Scope, Trigger,
};
pub use provider::{Provider, SEMANTIC_KERNEL_PLUGIN, keys_tools_by_name, tool_list};
pub use row::{Id, List, Text};
pub use schema::{Bound, Check, Format, Properties, Property, Schema};
pub use schemas::Schemas;
pub use tables::Tables;
pub use vocabulary::{
    AutonomyTier, CapabilityStatus, CapabilityType, LifecycleStep, LogLevel, Operation, RiskTier, SideEffect,
    Status,
};
