//! The schemas that editors complete from take what aicf takes, going by another validator.
#![cfg(test)]

use std::fs;

use aicf_codegen::FileFormat;
use serde_json::{Value, json};

fn read(path: impl AsRef<std::path::Path>) -> Value {
    let mut document: serde_yaml::Value = serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    document.apply_merge().unwrap();
    json!(document)
}

#[test]
fn short_and_full_manifests_policies_and_scenarios_pass() {
    for (format, folder) in [
        (FileFormat::Capability, "back-office/aicf/capabilities"),
        (FileFormat::Capability, "support-desk/aicf/capabilities"),
        (FileFormat::Policy, "back-office/aicf/policies"),
        (FileFormat::Scenarios, "back-office/aicf/scenarios"),
    ] {
        let validator = jsonschema::validator_for(&format.json_schema()).unwrap();
        for file in fs::read_dir(format!("../examples/{folder}")).unwrap() {
            let mut document = read(file.unwrap().path());
            assert!(validator.is_valid(&document), "{document}");
            document["misspelt"] = json!(1);
            assert!(!validator.is_valid(&document), "{document}");
        }
    }
}

#[test]
fn a_short_manifest_that_claims_to_be_full_does_not() {
    let mut manifest = read("../examples/back-office/aicf/capabilities/crm.note.add.yaml");
    manifest["schema_version"] = json!("1.0");
    assert!(!jsonschema::is_valid(&FileFormat::Capability.json_schema(), &manifest));
}
