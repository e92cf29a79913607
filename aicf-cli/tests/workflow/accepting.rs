//! `aicf diff --accept`, and what an entry of `accepted.yaml` covers.

use serde_json::json;

use crate::project::Project;

fn set_limit(project: &Project, bundle: &str, limit: u32, description: &str) {
    let schema =
        json!({ "type": "object", "properties": { "cents": { "type": "integer", "maximum": limit } } });
    project.capability(
        bundle,
        "shop.order.find",
        &json!({ "input_schema": schema, "model_description": description }),
    );
}

#[test]
fn an_entry_covers_one_change_once() {
    let project = Project::new();
    set_limit(&project, "old", 500, "Finds.");
    set_limit(&project, "new", 5000, "Finds.");
    project.aicf("diff old new").exits(1);
    project.write("new/accepted.yaml", "# Ask finance first.");
    project.aicf("diff old new --accept agreed").exits(0);
    let accepted = project.read("new/accepted.yaml");
    assert!(accepted.starts_with("# Ask finance first.\n- id: \"shop.order.find\""), "{accepted}");

    set_limit(&project, "new", 5000, "Reworded.");
    assert_eq!(project.aicf("diff old new --format json").exits(0).json()["changes"][0]["accepted"], true);
    set_limit(&project, "new", 5001, "Finds.");
    project.aicf("diff old new").exits(1);

    // The raise was undone, and is now made again.
    set_limit(&project, "new", 5000, "Finds.");
    project.write("old/accepted.yaml", &accepted);
    project.aicf("diff old new").exits(1);
    project.aicf("diff old new --accept agreed").exits(1);
    project.aicf("diff old new --accept anew").exits(0);
}

#[test]
fn a_broken_file_fails_the_diff_and_is_left_as_it_is() {
    let project = Project::new();
    set_limit(&project, "old", 500, "Finds.");
    set_limit(&project, "new", 5000, "Finds.");
    project.write("new/accepted.yaml", "- id: [");
    project.aicf("validate new").exits(0);
    project.aicf("diff old new --accept agreed").exits(1);
    assert_eq!(project.read("new/accepted.yaml"), "- id: [");
}
