//! The schemas of a provider's tools stand alone, so each is repaired by itself and stays in its manifest.

use aicf_core::json::Document;

use crate::authoring::import::definition::{Definition, Prepared, ToolSchemas};
use crate::authoring::import::repair::repair;

pub fn prepare(definitions: &[&Definition]) -> Prepared {
    let tools = definitions.iter().map(|definition| {
        let mut corrections = Vec::new();
        let mut repaired = |key: &str, schema: &Option<Document<'static>>| {
            let Some(repaired) = schema.clone().map(repair) else { return Ok(None) };
            if let Some(fault) = repaired.faults.first() {
                return Err(format!("in its {key}, {}", fault.describe(0)));
            }
            corrections.extend(
                repaired.corrections.iter().map(|found| format!("in its {key}, {}", found.describe(0))),
            );
            Ok(Some(repaired.schema))
        };
        let (input, output) =
            (repaired("input", &definition.input)?, repaired("output", &definition.output)?);
        Ok(ToolSchemas { input, output, uses: Vec::new(), corrections })
    });
    Prepared { tools: tools.collect(), shared: Vec::new(), folder: String::new() }
}
