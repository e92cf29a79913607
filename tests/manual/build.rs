//! Turns the Rust blocks of the manual into `guide.rs`, which is one program, and `blocks.rs`, which has a module for
//! each block of the other pages. Each block gets its page's bundle as `tools`, and nothing else.

mod pages;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use aicf_tools::authoring::{Selection, ToolFile};
use pages::{Files, Page, ROOT, files_of, write_files};

const INCLUDE: &str = "mod tools {\n    aicf_runtime::include_aicf!();\n}\n";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ROOT}/README.md\ncargo::rerun-if-changed={ROOT}/docs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (guide, others): (Vec<_>, Vec<_>) = Page::all()?.into_iter().partition(Page::is_in_guide);

    let guides_tools = generate(&files_of(&guide), &out.join("guide"), &[])?;
    // The chapter on HTTP APIs adds a tool to the bundle.
    let with_import = generate(&files_of(&guide), &out.join("host"), &["bookParcel"])?;
    let (scripts, host): (Vec<_>, Vec<_>) = guide
        .iter()
        .flat_map(|page| page.blocks_of("rust"))
        .partition(|block| block.starts_with("// build.rs"));
    fs::write(out.join("guide.rs"), host.concat().replace(INCLUDE, &with_import))?;

    let mut modules = format!("{guides_tools}mod build_script {{\n{}}}\n", scripts.concat());
    for page in others.iter().filter(|page| page.blocks_of("rust").next().is_some()) {
        let name = page.path.replace(['/', '-', '.'], "_").to_lowercase();
        let files = files_of([page]);
        let tools = if files.is_empty() {
            "use super::tools;\n".to_owned()
        } else {
            generate(&files, &out.join(&name), &[])?
        };
        writeln!(modules, "mod {name} {{\n{tools}")?;
        for (number, block) in page.blocks_of("rust").enumerate() {
            writeln!(
                modules,
                "mod block_{number} {{\n#[allow(unused_imports, reason = \"not every block needs it\")]"
            )?;
            writeln!(modules, "use super::tools;\n{block}}}")?;
        }
        modules.push_str("}\n");
    }
    Ok(fs::write(out.join("blocks.rs"), modules)?)
}

/// Generates the code of a bundle in `folder`, with these operations of the courier's API, and returns the declaration
/// of its module.
fn generate(files: &Files, folder: &Path, operations: &[&str]) -> Result<String, Box<dyn Error>> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    write_files(files, folder)?;
    if !operations.is_empty() {
        let path = format!("{ROOT}/examples/http-api/courier.openapi.yaml");
        let selection = Selection {
            operations: operations.iter().map(ToString::to_string).collect(),
            ..Selection::default()
        };
        let _ =
            ToolFile::parse(&path, &fs::read(&path)?)?.import(&selection, "courier", folder.join("aicf"))?;
    }
    let module = folder.join("tools.rs");
    fs::write(&module, aicf_codegen::Bundle::load(folder.join("aicf"))?.rust_module()?)?;
    Ok(format!("#[path = {module:?}]\nmod tools;\n"))
}
