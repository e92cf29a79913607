//! What is wrong in a schema that belongs to no bundle yet. `aicf import` mends what this finds.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use aicf_core::json::Document;

use super::{check_mcp_headers, lints};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::schema::Reader;
use crate::source::{SourceFile, Spot};

pub struct SchemaSlip {
    pub message: String,
    /// The keyword or the format that was plainly meant, such as `minItems` for `min_items`.
    pub meant: Option<&'static str>,
}

/// Each error and lint of `schema`, by the index of the key or the value that is at fault.
pub fn schema_slips(schema: Document<'static>) -> BTreeMap<usize, SchemaSlip> {
    let file = Arc::new(SourceFile {
        path: PathBuf::new(),
        relative: String::new(),
        format: None,
        text: String::new(),
        document: schema,
        is_json: true,
    });
    let mut problems = Problems::default();
    let mut reader = Reader::new(None, &mut problems);
    let root = reader.read(&Spot::root(&file), Code::Schema);
    let model = reader.finish();
    lints::check_keywords(&model, &mut problems);
    check_mcp_headers(&model, root, &mut problems);
    problems
        .into_unplaced()
        .map(|(spot, message, meant)| (spot.index, SchemaSlip { message, meant }))
        .collect()
}
