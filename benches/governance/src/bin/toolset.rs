//! From a caller's permissions to the bytes of an MCP tool list: aicf and rmcp.

use std::collections::HashSet;
use std::error::Error;
use std::hint::black_box;

use aicf_runtime::{AutonomyTier, Context, Provider};
use governance::REGISTRY;
use serde_json::Value;
use stopwatch::Race;

const PERMISSIONS: [&str; 1] = ["use"];

fn main() -> Result<(), Box<dyn Error>> {
    let context = Context::new(AutonomyTier::A1).permissions(PERMISSIONS);
    let by_aicf = || {
        let toolset = REGISTRY.toolset(Provider::Mcp, black_box(&context));
        serde_json::to_vec(&toolset.tools())
    };

    let mut prebuilt = Vec::new();
    for tool in REGISTRY.all_tools(Provider::Mcp) {
        let needed: Vec<&str> = tool.capability().permissions.iter().map(AsRef::as_ref).collect();
        prebuilt.push((needed, serde_json::from_str::<rmcp::model::Tool>(tool.descriptor())?));
    }
    let held = HashSet::from(PERMISSIONS);
    let by_rmcp = || {
        let is_held = |permission| black_box(&held).contains(permission);
        let offered = prebuilt.iter().filter(|(needed, _)| needed.iter().all(is_held));
        serde_json::to_vec(&offered.map(|(_, tool)| tool).collect::<Vec<_>>())
    };

    let (ours, theirs) = (by_aicf()?, by_rmcp()?);
    let tools: Vec<Value> = serde_json::from_slice(&ours)?;
    if tools != serde_json::from_slice::<Vec<Value>>(&theirs)? {
        return Err("aicf and rmcp list different tools".into());
    }
    println!("toolset\ttools\t{}\ntoolset\tbytes\t{}", tools.len(), ours.len());

    let mut race = Race::default();
    race.enter("toolset", "aicf", by_aicf);
    race.enter("toolset", "rmcp", by_rmcp);
    race.run();
    Ok(())
}
