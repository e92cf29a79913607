//! The third stage: checking that the parts of a resolved bundle agree with each other. It reports problems,
//! and changes nothing in the bundle.

mod capability;
mod hidden_fields;
mod links;
mod lints;
mod mcp_headers;
mod policy;
mod reviews;
mod scenarios;
mod schema_slips;
mod tool_names;

pub use hidden_fields::is_like_permission;
use mcp_headers::check_mcp_headers;
pub use schema_slips::{SchemaSlip, schema_slips};

use crate::diagnostic::Problems;
use crate::load::Files;
use crate::resolve::Resolved;
use crate::tables::TableBuilder;

pub fn check(files: &Files, bundle: &Resolved, tables: &TableBuilder, problems: &mut Problems) {
    let manifests = bundle.capabilities.iter().map(|capability| &capability.manifest).chain(&bundle.broken);
    manifests.clone().for_each(|manifest| capability::check(manifest, problems));
    links::check(files, manifests.collect(), bundle, problems);
    for capability in &bundle.capabilities {
        check_mcp_headers(&bundle.schemas, capability.input, problems);
    }
    hidden_fields::check(bundle, problems);
    tool_names::check(bundle, problems);
    policy::check(bundle, problems);
    reviews::check(bundle, problems);
    lints::check(bundle, problems);
    scenarios::check(bundle, tables, problems);
}
