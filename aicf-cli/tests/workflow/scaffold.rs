//! `aicf init` and `aicf new`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use aicf_runtime::CapabilityType;

use crate::project::{Project, Run};

/// Appends each "Add to <file>:" section of `printed` to that file's text.
fn follow(printed: &str, files: &mut BTreeMap<String, String>) {
    for section in printed.split("Add to ").skip(1) {
        let (file, text) = section.split_once(":\n").unwrap();
        files.entry(file.to_owned()).or_default().push_str(text);
    }
}

#[test]
fn a_host_made_of_the_printed_rust_compiles_and_runs() {
    let project = Project::new();
    let package = "[package]\nname = \"scaffolded-host\"\nedition = \"2024\"\n".to_owned();
    let mut files = BTreeMap::from([
        ("Cargo.toml".to_owned(), package),
        ("src/main.rs".to_owned(), "#![deny(warnings)]\n".to_owned()),
    ]);
    follow(&project.aicf("init").exits(0).stdout, &mut files);
    for name in CapabilityType::NAMES {
        follow(&project.aicf(&format!("new shop.sample.{name} --type {name}")).exits(0).stdout, &mut files);
    }
    follow(&project.aicf("new type.self.match --type compute").exits(0).stdout, &mut files);
    assert_eq!(project.aicf("validate --deny-warnings").exits(0).stdout, "Validated 14 manifest(s).\n");

    // With the workspace's lock file, profile and target folder, little has to be built.
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let patches = ["aicf-journal", "aicf-runtime", "aicf-codegen"]
        .map(|name| format!("{name}.path = {:?}\n", workspace.join(name)));
    let settings = format!(
        "[workspace]\n[profile.dev]\ndebug = \"line-tables-only\"\n[patch.crates-io]\n{}",
        patches.concat()
    );
    files.get_mut("Cargo.toml").unwrap().push_str(&settings);
    files.iter().for_each(|(file, text)| project.write(file, text));
    fs::copy(workspace.join("Cargo.lock"), project.path("Cargo.lock")).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let run = Run::of(
        Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--offline", "--target-dir"])
            .arg(target)
            .current_dir(project.path("")),
    );
    assert_eq!(run.exits(0).json()[0]["name"], "aicf_notes_note_get");
}

#[test]
fn each_file_points_editors_to_a_schema_that_exists() {
    let project = Project::new();
    let printed = project.aicf("init tools").exits(0).stdout;
    let files: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("Created ")).collect();
    assert_eq!(files.len(), 5);
    for file in files {
        let text = project.read(file);
        let schema = text.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=").unwrap();
        assert!(project.path(file).with_file_name(schema).is_file(), "{file}");
    }
}

#[test]
fn the_commented_rules_are_valid() {
    let (project, file) = (Project::new(), "aicf/capabilities/shop.order.pay.yaml");
    project.aicf("new shop.order.pay --type write_commit").exits(0);
    let text = project.read(file).replace("# policy:", "policy:").replace("#   ", "  ");
    assert!(text.contains("\n  deny_if:\n"));
    project.write(file, text);
    project.aicf("validate --deny-warnings").exits(0);
}

#[test]
fn init_writes_nothing_if_one_of_its_files_exists() {
    let project = Project::new();
    project.write("aicf/entities/Note.yaml", "mine");
    assert!(project.aicf("init").exits(1).stderr.contains("already exists"));
    assert_eq!(project.read("aicf/entities/Note.yaml"), "mine");
    assert!(!project.path("aicf/aicf.yaml").exists());
}

#[test]
fn new_refuses_a_taken_or_malformed_id() {
    let project = Project::new();
    project.capability("tools", "shop.big_order.get", &serde_json::json!({}));
    for (id, message) in [
        ("shop.big_order.get", "already has the id"),
        ("shop.big.order_get", "same tool name"),
        ("../a.b.c", "not a capability id"),
        ("a.b", "not a capability id"),
    ] {
        assert!(
            project
                .aicf(&format!("new {id} --type compute --bundle tools"))
                .exits(1)
                .stderr
                .contains(message),
            "{id}"
        );
    }
    assert_eq!(fs::read_dir(project.path("tools/capabilities")).unwrap().count(), 1);
    assert!(project.aicf("new a.b.c --type read").exits(2).stderr.contains("read_data"));
}

#[test]
fn the_starter_bundle_passes_its_own_scenarios() {
    let project = Project::new();
    project.aicf("init").exits(0);
    project.aicf("test").exits(0);
}

#[test]
fn new_refuses_an_id_whose_tool_name_another_capability_states() {
    let project = Project::new();
    project.capability("aicf", "shop.order.get", &serde_json::json!({ "tool_name": "aicf_shop_cart_get" }));
    let run = project.aicf("new shop.cart.get --type compute").exits(1);
    assert!(run.stderr.contains("already has a tool called `aicf_shop_cart_get`"), "{run:?}");
}
