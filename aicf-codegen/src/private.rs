//! What `aicf-tools` and the fuzz targets need. None of it is part of the API, and all of it can change in
//! any release.

pub use crate::check::{SchemaSlip, is_like_permission, schema_slips};
pub use crate::diagnostic::Problems;
pub use crate::load::{Files, MAX_FILES, parse_any_size, parse_file, parse_yaml};
pub use crate::lower::{reads_whole_list, schema_terms};
pub use crate::provider::{flattened_id, tool_names};
pub use crate::source::{Excerpt, Spot};
pub use crate::tables::{TableBuilder, layouts_at};

pub mod expression {
    pub use crate::expression::{
        Environment, Member, NamedValues, Slots, Trend, Type, Typed, TypedNode, Visible, check, parse,
        parse_duration, zone_names,
    };
}

pub mod manifest {
    pub use crate::manifest::{
        accepted, capability, eval, options, policy, request, results, scenario, scorer,
    };
}

pub mod names {
    pub use crate::names::{is_keyword, snake};
}

pub mod resolve {
    pub use crate::resolve::{
        Capability, Condition, Fact, FieldCondition, FieldTest, Manifest, Policy, Reading, Record,
        RecordValue, Resolved, Rule, Scenario, Sign, expanded, read_capability, read_capability_schemas,
        read_file, usual_steps,
    };
}

pub mod schema {
    pub use crate::schema::{
        Applicator, Combinator, Count, EcmaPattern, Keyword, Merged, Model, Node, NodeId, Others, Places,
        regex_engine,
    };
}
