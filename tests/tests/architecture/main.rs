//! The source keeps to `docs/architecture.md`.
#![cfg(test)]

mod modules;

use std::fs;
use std::path::{Path, PathBuf};

use aicf_runtime::Provider;
use modules::Crate;

const CRATES: [&str; 11] = [
    "aicf-core",
    "aicf-runtime",
    "aicf-journal",
    "aicf-codegen",
    "aicf-tools",
    "aicf-macros",
    "aicf-cli",
    "adapters/aicf-sqlx",
    "adapters/aicf-http",
    "adapters/aicf-rig",
    "adapters/aicf-rmcp",
];

fn read(name: &str) -> Crate {
    Crate::read(&Path::new("..").join(name).join("src"))
}

/// The file at `path`, or the files below it.
fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The lines that are compiled with no feature on, without blank ones and comments.
fn lines_of_code(paths: &[&str]) -> usize {
    let count = |file: PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        let mut lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        let mut count = 0;
        while let Some(line) = lines.next() {
            if line.starts_with("#[cfg(feature") || line == "#[cfg(test)]" {
                skip_item(&mut lines);
            } else {
                count += 1;
            }
        }
        count
    };
    paths.iter().flat_map(|path| files(&Path::new("..").join(path))).map(count).sum()
}

/// Skips the lines of one item, field or statement.
fn skip_item<'t>(lines: &mut impl Iterator<Item = &'t str>) {
    let mut depth = 0;
    for line in lines {
        depth +=
            line.matches(['{', '(']).count().cast_signed() - line.matches(['}', ')']).count().cast_signed();
        if depth <= 0 && line.ends_with([';', ',', '}']) {
            return;
        }
    }
}

#[test]
fn a_long_cycle_through_a_full_path_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("lib", "mod a; mod b; mod c; mod leaf; pub use c::C;"),
        ("a", "use crate::b::B; pub struct A(B, crate::leaf::Leaf);"),
        ("b", "use crate::C; pub struct B(C); impl C {}"),
        ("c", r#"pub struct C; fn show() { println!("{}", super::a::NAME); }"#),
        ("leaf", "pub struct Leaf;"),
    ] {
        fs::write(folder.path().join(name).with_extension("rs"), text).unwrap();
    }
    let read = Crate::read(folder.path());
    let found: Vec<_> = read.cyclic_references().iter().map(|(from, to)| format!("{from} {to}")).collect();
    assert_eq!(found, ["a b", "b c", "c a"]);
    assert_eq!(read.stray_impls(), ["impl C in b"]);
}

#[test]
fn imports_point_one_way() {
    let cyclic = CRATES.map(|name| (name, read(name).cyclic_references()));
    let cyclic: Vec<_> = cyclic.iter().filter(|(_, references)| !references.is_empty()).collect();
    assert!(cyclic.is_empty(), "{cyclic:?}");
}

#[test]
fn the_methods_of_a_type_stand_with_the_type() {
    let strays: Vec<_> =
        ["aicf-core", "aicf-runtime"].iter().flat_map(|name| read(name).stray_impls()).collect();
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn only_the_root_of_the_runtime_imports_the_wire() {
    let references = read("aicf-runtime").references();
    let importers: Vec<_> = references.iter().filter(|(_, to)| to == "wire").map(|(from, _)| from).collect();
    assert_eq!(importers, ["catalog", "registry"]);
}

#[test]
fn no_folder_that_enforces_a_decision_names_a_provider() {
    let page = fs::read_to_string("../docs/architecture.md").unwrap();
    let section =
        page.split("\n## ").find(|section| section.starts_with("What enforces a decision")).unwrap();
    let folders: Vec<_> =
        section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert!(folders.contains(&"aicf-runtime/src/gate"), "{folders:?}");
    for file in folders.iter().flat_map(|folder| files(&Path::new("..").join(folder))) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains("Provider"), "{}", file.display());
        let words: Vec<_> =
            text.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase).collect();
        let named = Provider::NAMES.iter().find(|name| words.contains(&name.replace('-', "")));
        assert_eq!(named, None, "{}", file.display());
    }
}

#[test]
fn the_core_and_the_runtime_stay_small() {
    let behind_features = lines_of_code(&[
        "aicf-runtime/src/entry.rs",
        "aicf-runtime/src/expression/window.rs",
        "aicf-runtime/src/gate/trace.rs",
        "aicf-runtime/src/history",
        "aicf-runtime/src/storage",
        "aicf-runtime/src/trimming",
        "aicf-runtime/src/wire/selection/narrowed.rs",
        "aicf-runtime/src/wire/provider/search_tool.rs",
        "aicf-runtime/src/wire/search",
        "aicf-runtime/src/wire/stream",
        "aicf-runtime/src/wire/toolset/deferred.rs",
        "aicf-runtime/src/wire/toolset/ranking.rs",
        "aicf-runtime/src/wire/toolset/search_answer.rs",
        "aicf-runtime/src/wire/toolset/stream.rs",
    ]);
    let runtime = lines_of_code(&["aicf-runtime/src"]) - behind_features;
    let core = lines_of_code(&["aicf-core/src"]);
    println!("the runtime with no features has {runtime} lines of code, and the core {core}");
    assert!(runtime < 10_000, "{runtime}");
    assert!(core < 5_000, "{core}");
}
