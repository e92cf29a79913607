//! Imports point one way: no two modules of a crate import each other.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::{Item, UseTree};

const CRATES: [&str; 8] = [
    "aicf-runtime",
    "aicf-codegen",
    "aicf-tools",
    "aicf-macros",
    "aicf-cli",
    "adapters/aicf-sqlx",
    "adapters/aicf-rig",
    "adapters/aicf-rmcp",
];

type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// The path that each imported name stands for, and whether the module only passes it on.
    imports: BTreeMap<String, (ModulePath, bool)>,
}

fn read_modules(folder: &Path, path: &[String], modules: &mut BTreeMap<ModulePath, Module>) {
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = entry.file_stem().unwrap().to_string_lossy().into_owned();
        let own =
            if ["mod", "lib", "main"].contains(&&*stem) { path.to_vec() } else { [path, &[stem]].concat() };
        if entry.is_dir() {
            read_modules(&entry, &own, modules);
            continue;
        }
        let mut module = Module::default();
        for item in syn::parse_file(&fs::read_to_string(&entry).unwrap()).unwrap().items {
            if let Item::Use(import) = item {
                add_imports(
                    &import.tree,
                    own.clone(),
                    !matches!(import.vis, syn::Visibility::Inherited),
                    &mut module,
                );
            }
        }
        modules.insert(own, module);
    }
}

fn add_imports(tree: &UseTree, mut path: ModulePath, is_passed_on: bool, module: &mut Module) {
    let (name, alias) = match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                name => path.push(name.to_owned()),
            }
            return add_imports(&step.tree, path, is_passed_on, module);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|item| add_imports(item, path.clone(), is_passed_on, module));
        }
        UseTree::Glob(_) => return,
        UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
        UseTree::Rename(rename) => (rename.ident.to_string(), rename.rename.to_string()),
    };
    path.extend((name != "self").then_some(name));
    module.imports.insert(if alias == "self" { path.join("::") } else { alias }, (path, is_passed_on));
}

/// The module that defines what `path` names.
fn home(modules: &BTreeMap<ModulePath, Module>, path: &[String]) -> ModulePath {
    let length = (0..=path.len()).rfind(|length| modules.contains_key(&path[..*length])).unwrap();
    match path.get(length).and_then(|name| modules[&path[..length]].imports.get(name)) {
        // An import of another crate's item reads like a path below its module.
        Some((target, _)) if !target.starts_with(&path[..=length]) => home(modules, target),
        _ => path[..length].to_vec(),
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let mut cycles = BTreeSet::new();
    for name in CRATES {
        let mut modules = BTreeMap::new();
        read_modules(&Path::new("..").join(name).join("src"), &[], &mut modules);
        // An import counts between two files, and between the two folders or files where their paths part.
        let mut edges = BTreeSet::new();
        for (from, module) in &modules {
            for (path, _) in module.imports.values().filter(|(_, is_passed_on)| !is_passed_on) {
                let to = home(&modules, path);
                if let Some(fork) = from.iter().zip(&to).position(|(left, right)| left != right) {
                    edges.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
                edges.insert((from.join("::"), to.join("::")));
            }
        }
        assert!(
            name.ends_with("macros") || name.starts_with("adapters") || edges.len() > 20,
            "{name} has only {edges:?}"
        );
        let mutual =
            edges.iter().filter(|(from, to)| from < to && edges.contains(&(to.clone(), from.clone())));
        cycles.extend(mutual.map(|(from, to)| format!("{name}: `{from}` and `{to}`")));
    }
    assert!(cycles.is_empty(), "{cycles:#?}");
}
