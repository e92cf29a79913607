//! `aicf generate --out` and `aicf expand`.

use serde_json::json;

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

#[test]
fn the_folder_of_the_module_is_made() {
    let project = Project::new();
    project.aicf("init").exits(0);
    project.aicf("generate --out src/generated/tools.rs").exits(0);
    assert!(project.path("src/generated/tools.rs").is_file());
}

#[test]
fn a_type_goes_without_a_standard_derive_that_it_cannot_have() {
    let project = Project::new();
    project.write("aicf/aicf.yaml", "derives: [Default, Copy]");
    let object =
        |name: &str, schema| json!({ "type": "object", "required": [name], "properties": { name: schema } });
    let mut input = object("pen", object("colour", json!({ "enum": ["red", "blue"] })));
    input["properties"]["point"] = object("x", json!({ "type": "integer" }));
    input["properties"]["label"] = object("text", json!({ "type": "string" }));
    input["properties"]["chain"] = object("length", json!({ "type": "integer" }));
    input["properties"]["chain"]["properties"]["next"] = json!({ "$ref": "#/properties/chain" });
    project.capability("aicf", "art.line.draw", &json!({ "input_schema": input }));

    let code = project.aicf("generate").exits(0).stdout;
    for (item, expected) in [
        ("enum Colour", [false, true]),
        ("struct Pen", [false, true]),
        ("struct Point", [true, true]),
        ("struct Label", [true, false]),
        ("struct Chain", [true, false]),
        ("struct Input", [false, false]),
    ] {
        let (before, _) = code.split_once(&format!("pub {item} ")).unwrap();
        let derives = before.rsplit("#[derive(").next().unwrap().split(')').next().unwrap();
        assert_eq!(["Default", "Copy"].map(|name| derives.contains(name)), expected, "{item}");
    }
}
