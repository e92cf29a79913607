//! Programs that must not compile, with the errors that they give. `TRYBUILD=overwrite` records new ones.

use std::fs;
use std::path::Path;

const BROKEN_MANIFEST: &str = "broken/capabilities/notes.note.search.yaml";

#[test]
fn mistakes_are_compile_errors() {
    // `aicf!` looks for a bundle in the crate that is being built, which here is one that trybuild makes.
    let copy =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/aicf-tests").join(BROKEN_MANIFEST);
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::copy(Path::new("ui").join(BROKEN_MANIFEST), copy).unwrap();

    trybuild::TestCases::new().compile_fail("ui/*.rs");
}
