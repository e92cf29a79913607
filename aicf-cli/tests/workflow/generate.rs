//! `aicf generate --out` and `aicf expand`.

use crate::project::Project;

#[test]
fn check_fails_until_the_module_is_written_and_again_after_an_edit() {
    let project = Project::new();
    project.aicf("init").exits(0);
    project.aicf("generate --out tools.rs --check").exits(1);
    assert!(!project.path("tools.rs").exists());
    project.aicf("generate --out tools.rs").exits(0);
    project.aicf("generate --out tools.rs --check").exits(0);

    let written = project.read("tools.rs");
    project.aicf("new shop.order.pay --type write_commit").exits(0);
    project.aicf("generate --out tools.rs --check").exits(1);
    assert_eq!(project.read("tools.rs"), written);
}

#[test]
fn an_expanded_manifest_expands_to_itself() {
    let project = Project::new();
    project.aicf("init").exits(0);
    let expanded = project.aicf("expand").exits(0).json();
    assert_eq!(expanded[0]["schema_version"], "1.0");
    project.write("aicf/capabilities/notes.note.get.yaml", &expanded[0]);
    assert_eq!(project.aicf("expand").exits(0).json(), expanded);
}
