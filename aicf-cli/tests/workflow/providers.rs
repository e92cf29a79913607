//! Commands that need a toolset, in a bundle that leaves MCP out.

use std::fs::File;

use serde_json::json;

use crate::project::{Project, Run};

#[test]
fn test_and_search_use_a_provider_that_the_bundle_has() {
    let project = Project::new();
    project.write("aicf/aicf.yaml", "providers: [openai]");
    project.capability("aicf", "shop.order.refund", &json!({}));
    project.scenario(&json!([{ "call": "shop.order.refund", "expect": "completed" }]));
    project.aicf("test").exits(0);
    assert!(project.aicf("test --provider mcp").exits(1).stderr.contains("leaves out `mcp`"));

    project.write("queries", "\"refund\"");
    let queries = File::open(project.path("queries")).unwrap();
    let found = Run::of(project.command("search --context context.json").stdin(queries));
    assert_eq!(found.exits(0).json(), json!(["shop.order.refund"]));
}
