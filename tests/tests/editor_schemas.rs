//! The schemas that editors complete from take what aicf takes, going by another validator.
#![cfg(test)]

use std::fs;

use aicf_codegen::FileFormat;
use serde_json::{Value, json};

const NESTED_OBJECTS: [&str; 5] =
    ["/authorization", "/policy/approval_required_if/0", "/applies_to", "/deny_if/0", "/scenarios/0/steps/0"];

fn read(path: impl AsRef<std::path::Path>) -> Value {
    let mut document: serde_yaml::Value = serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    document.apply_merge().unwrap();
    json!(document)
}

#[test]
fn short_and_full_manifests_policies_and_scenarios_pass_unless_a_key_is_misspelt() {
    let mut tried = std::collections::BTreeSet::new();
    for (format, folder) in [
        (FileFormat::Capability, "back-office/aicf/capabilities"),
        (FileFormat::Capability, "support-desk/aicf/capabilities"),
        (FileFormat::Policy, "back-office/aicf/policies"),
        (FileFormat::Scenarios, "back-office/aicf/scenarios"),
    ] {
        let validator = jsonschema::validator_for(&format.json_schema()).unwrap();
        let files: Vec<_> =
            fs::read_dir(format!("../examples/{folder}")).unwrap().map(Result::unwrap).collect();
        assert!(!files.is_empty(), "{folder}");
        for file in files {
            let mut document = read(file.path());
            assert!(validator.is_valid(&document), "{document}");
            let whole = document.clone();
            document["misspelt"] = json!(1);
            assert!(!validator.is_valid(&document), "{document}");
            // The schema must also look inside: into a rule, a step and the like.
            for pointer in NESTED_OBJECTS.iter().filter(|pointer| whole.pointer(pointer).is_some()) {
                let mut document = whole.clone();
                document.pointer_mut(pointer).unwrap()["misspelt"] = json!(1);
                assert!(!validator.is_valid(&document), "{pointer} of {document}");
                tried.insert(pointer);
            }
        }
    }
    assert_eq!(tried.len(), NESTED_OBJECTS.len(), "{tried:?}");
}

#[test]
fn a_short_manifest_that_claims_to_be_full_does_not() {
    let mut manifest = read("../examples/back-office/aicf/capabilities/crm.note.add.yaml");
    manifest["schema_version"] = json!("1.0");
    assert!(!jsonschema::is_valid(&FileFormat::Capability.json_schema(), &manifest));
}
