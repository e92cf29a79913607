//! The test that fails when a bundle's folder no longer matches the code that was generated from it.

use std::io;
use std::path::Path;

// The generated test must hash the folder as the generator did, and a host may not depend on the generator. So
// one text is both compiled here and written out there.
include!("fingerprint.rs");
const FINGERPRINT: &str = include_str!("fingerprint.rs");

/// `root` is the bundle's folder, and `from_crate` the way to it from the host's `Cargo.toml`.
pub(crate) fn freshness_test(root: &Path, template: Option<&str>, from_crate: &str) -> io::Result<String> {
    let expected = fingerprint(root, template)?;
    let advice = "the bundle has changed: run `aicf generate` again, or with `aicf!`, touch this source file";
    let body: String = FINGERPRINT.lines().map(|line| format!("    {line}\n")).collect();
    Ok(format!(
        r#"#[cfg(test)]
#[test]
#[allow(unnameable_test_items, unused_qualifications, clippy::all, clippy::pedantic, clippy::restriction)]
fn the_generated_code_matches_its_bundle() -> std::io::Result<()> {{
{body}    let root = std::path::Path::new(std::env!("CARGO_MANIFEST_DIR")).join({from_crate:?});
    std::assert!(fingerprint(&root, {template:?})? == {expected}, {advice:?});
    Ok(())
}}
"#
    ))
}
