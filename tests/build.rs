//! Compiles each folder of `bundles/`, for `include_aicf!("bundles/NAME")`.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    // First, so that it is what a bare `include_aicf!()` in the documentation gets.
    aicf_codegen::compile("../examples/support-desk/aicf")?;

    println!("cargo::rerun-if-changed=bundles");
    for entry in fs::read_dir("bundles")? {
        let entry = entry?;
        if entry.path().is_dir() {
            aicf_codegen::compile(format!("bundles/{}", entry.file_name().display()))?;
        }
    }
    Ok(())
}
