//! The test that `aicf!` and `aicf generate --out` add to generated code.
#![cfg(test)]

mod scratch;

use std::fs;
use std::process::Command;

use aicf_codegen::Bundle;

#[test]
fn the_generated_test_fails_once_the_bundle_has_changed() {
    let manifest = scratch::manifest("");
    let host = scratch::folder([
        ("aicf/capabilities/find.yaml", manifest.as_str()),
        ("aicf/scenarios/none.yaml", "scenarios: []"),
    ]);
    let path = |relative| host.path().join(relative);
    fs::write(path("test.rs"), Bundle::load(path("aicf")).unwrap().freshness_test("aicf").unwrap()).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--test", "-Dwarnings", "-o"]).args([path("test"), path("test.rs")]);
    assert!(rustc.env("CARGO_MANIFEST_DIR", host.path()).status().unwrap().success());

    let passes_with = |file, contents: &str| {
        fs::write(path(file), contents).unwrap();
        Command::new(path("test")).output().unwrap().status.success()
    };
    assert!(passes_with("aicf/capabilities/find.yaml", &manifest.replace('\n', "\r\n")));
    assert!(passes_with("aicf/scenarios/none.yaml", "# No code comes from a scenario."));
    assert!(passes_with("aicf/accepted.yaml", "[]"));
    assert!(!passes_with("aicf/capabilities/find.yaml", &manifest.replace("book.read", "book.write")));
    assert!(passes_with("aicf/capabilities/find.yaml", &manifest));
    assert!(!passes_with("aicf/capabilities/new.yaml", &manifest));
}
