//! Compiles each folder of `bundles/`, for `include_aicf!("bundles/NAME")`, and a bundle of random schemas.

#[path = "random/schemas.rs"]
mod schemas;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // First, so that it is what a bare `include_aicf!()` gets.
    aicf_codegen::compile("../examples/support-desk/aicf")?;

    compile_random(Path::new(&env::var("OUT_DIR")?))?;

    println!("cargo::rerun-if-changed=bundles");
    for entry in fs::read_dir("bundles")? {
        let entry = entry?;
        if entry.path().is_dir() {
            aicf_codegen::compile(format!("bundles/{}", entry.file_name().display()))?;
        }
    }
    Ok(())
}

fn compile_random(out: &Path) -> Result<(), Box<dyn Error>> {
    const POLICY: &str = "policy: { approval_required: true, deny_if: [{ rule: other, reason: Other., when: has(caller.expected) && args != caller.expected }] }";
    let folder = out.join("random");
    fs::create_dir_all(folder.join("capabilities"))?;
    fs::write(folder.join("aicf.yaml"), "{ providers: [mcp], caller: { expected: {} } }")?;
    for number in 0..schemas::COUNT {
        let line = |line: &str| match line.split(':').next() {
            Some("id") => format!("id: random.case.n{number}\n"),
            Some("input_schema") => format!("input_schema: {}\n", schemas::input_schema(number)),
            Some("policy") => format!("{POLICY}\n"),
            _ => format!("{line}\n"),
        };
        let manifest: String = include_str!("tests/cases/capability.yaml").lines().map(line).collect();
        fs::write(folder.join(format!("capabilities/{number}.yaml")), manifest)?;
    }
    Ok(fs::write(out.join("random.rs"), aicf_codegen::Bundle::load(folder)?.rust()?)?)
}
