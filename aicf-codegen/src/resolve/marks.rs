//! The checks that refuse nothing, and only mark a value for later steps. A schema gets one only where a call needs
//! it, since any check slows validation down.

use std::collections::HashSet;

use aicf_core::tables::Check;

use super::Schemas;
use crate::manifest::options::BundleOptions;
use crate::schema::{Keyword, NodeId};

pub(super) fn of(schemas: &Schemas, options: Option<&BundleOptions>) -> HashSet<(NodeId, Check)> {
    let model = &schemas.model;
    let format_of = |id: NodeId| {
        model[id]
            .keywords
            .iter()
            .find_map(|keyword| if let Keyword::Format(name) = keyword { Some(name) } else { None })
    };
    let mut marks = HashSet::new();
    if options.is_some_and(|options| options.journal) {
        let inputs = model.all_under(schemas.capabilities.iter().map(|capability| capability.input));
        let paths = inputs.into_iter().filter(|id| format_of(*id).is_some_and(|format| format == "path"));
        marks.extend(paths.map(|id| (id, Check::Path)));
    }
    let has_limit = options.is_some_and(|options| options.max_result_bytes.is_some());
    let limited =
        schemas.capabilities.iter().filter(|own| has_limit || own.manifest.max_result_bytes.is_some());
    let outputs = model.all_under(limited.map(|capability| capability.output));
    let uncut = outputs.into_iter().filter(|id| format_of(*id).is_some() || model[*id].describes_content());
    marks.extend(uncut.map(|id| (id, Check::Uncut)));
    marks
}
