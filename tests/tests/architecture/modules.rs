//! Reading which modules of a crate refer to which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, Type, UseTree, Visibility};

type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// The path that each imported name stands for, and whether the module only re-exports it.
    imports: BTreeMap<String, (ModulePath, bool)>,
    /// The paths that its code spells out, such as `crate::gate::pass`.
    full_paths: Vec<ModulePath>,
    /// The types that it has an `impl` block of methods for.
    extended_types: Vec<String>,
}

pub struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    pub fn read(source_folder: &Path) -> Self {
        let mut read = Self(BTreeMap::new());
        read.add_folder(source_folder, &[]);
        read
    }

    fn add_folder(&mut self, folder: &Path, path: &[String]) {
        for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = entry.file_stem().unwrap().to_string_lossy().into_owned();
            let is_root_of_folder = ["mod", "lib", "main"].contains(&&*stem);
            let own = if is_root_of_folder { path.to_vec() } else { [path, &[stem]].concat() };
            if entry.is_dir() {
                self.add_folder(&entry, &own);
            } else if entry.extension().is_some_and(|extension| extension == "rs") {
                self.add_module(own, syn::parse_file(&fs::read_to_string(&entry).unwrap()).unwrap().items);
            }
        }
    }

    fn add_module(&mut self, path: ModulePath, items: Vec<Item>) {
        let mut module = Module::default();
        let children = items
            .iter()
            .filter_map(|item| if let Item::Mod(child) = item { Some(&child.ident) } else { None });
        let starts: Vec<_> =
            children.map(ToString::to_string).chain(["crate", "super"].map(str::to_owned)).collect();
        for item in items {
            match item {
                Item::Use(import) => {
                    let is_reexport = !matches!(import.vis, Visibility::Inherited);
                    add_imports(&import.tree, path.clone(), is_reexport, &mut module);
                }
                Item::Mod(inner) => {
                    if let Some((_, items)) = inner.content.filter(|_| inner.ident != "tests") {
                        self.add_module([&path[..], &[inner.ident.to_string()]].concat(), items);
                    }
                }
                // The paths in a macro are followed where it is used.
                Item::Macro(definition) if definition.ident.is_some() => {}
                _ => {
                    if let Item::Impl(block) = &item
                        && let (None, Type::Path(extended)) = (&block.trait_, &*block.self_ty)
                    {
                        module.extended_types.push(extended.path.segments[0].ident.to_string());
                    }
                    add_full_paths(item.to_token_stream(), &starts, &path, &mut module.full_paths);
                }
            }
        }
        self.0.insert(path, module);
    }

    /// The module that defines what `path` names.
    fn home(&self, path: &[String]) -> ModulePath {
        let length = (0..=path.len()).rfind(|length| self.0.contains_key(&path[..*length])).unwrap();
        match path.get(length).and_then(|name| self.0[&path[..length]].imports.get(name)) {
            // An import of another crate's item reads like a path below its module.
            Some((target, _)) if !target.starts_with(&path[..=length]) => self.home(target),
            _ => path[..length].to_vec(),
        }
    }

    /// Which module refers to which, as in `("gate::pass", "policy::decide")`. A reference also counts between the
    /// two folders where the paths part, as `("gate", "policy")`.
    pub fn references(&self) -> BTreeSet<(String, String)> {
        let mut references = BTreeSet::new();
        for (from, module) in &self.0 {
            let imported =
                module.imports.values().filter(|(_, is_reexport)| !is_reexport).map(|(path, _)| path);
            for to in imported.chain(&module.full_paths).map(|path| self.home(path)).filter(|to| to != from) {
                if let Some(fork) = from.iter().zip(&to).position(|(left, right)| left != right) {
                    references.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
                references.insert((from.join("::"), to.join("::")));
            }
        }
        references
    }

    /// The references that lie on a cycle, or between two cycles.
    pub fn cyclic_references(&self) -> BTreeSet<(String, String)> {
        let mut left = self.references();
        loop {
            let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = left.iter().cloned().unzip();
            let count = left.len();
            left.retain(|(from, to)| targets.contains(from) && sources.contains(to));
            if left.len() == count {
                return left;
            }
        }
    }

    /// Each `impl` block that gives methods to another module's type. Such a block hides a dependency, since
    /// calling a method takes no import.
    pub fn stray_impls(&self) -> Vec<String> {
        let mut strays = Vec::new();
        for (path, module) in &self.0 {
            let imported = module.extended_types.iter().filter(|name| module.imports.contains_key(*name));
            strays.extend(imported.map(|name| format!("impl {name} in {}", path.join("::"))));
        }
        strays
    }
}

fn take_step(path: &mut ModulePath, step: &str) {
    match step {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" => {}
        name => path.push(name.to_owned()),
    }
}

fn add_imports(tree: &UseTree, mut path: ModulePath, is_reexport: bool, module: &mut Module) {
    let (name, alias) = match tree {
        UseTree::Path(step) => {
            take_step(&mut path, &step.ident.to_string());
            return add_imports(&step.tree, path, is_reexport, module);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|item| add_imports(item, path.clone(), is_reexport, module));
        }
        UseTree::Glob(_) => return module.full_paths.push(path),
        UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
        UseTree::Rename(rename) => (rename.ident.to_string(), rename.rename.to_string()),
    };
    take_step(&mut path, &name);
    module.imports.insert(if alias == "self" { path.join("::") } else { alias }, (path, is_reexport));
}

/// Adds the paths that begin with one of `starts`. It reads tokens, so that it sees the arguments of macros too.
fn add_full_paths(tokens: TokenStream, starts: &[String], own: &[String], found: &mut Vec<ModulePath>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_colon =
        |at: usize| matches!(tokens.get(at), Some(TokenTree::Punct(mark)) if mark.as_char() == ':');
    let is_separator = |at: usize| is_colon(at) && is_colon(at + 1);
    for (start, token) in tokens.iter().enumerate() {
        match token {
            // The paths in `quote!` are those of generated code.
            TokenTree::Group(_) if start >= 2 && tokens[start - 2].to_string() == "quote" => {}
            TokenTree::Group(group) => add_full_paths(group.stream(), starts, own, found),
            TokenTree::Ident(first) if starts.contains(&first.to_string()) && is_separator(start + 1) => {
                if start >= 2 && is_separator(start - 2) {
                    continue;
                }
                let mut path = own.to_vec();
                let mut at = start;
                while let Some(TokenTree::Ident(step)) = tokens.get(at) {
                    take_step(&mut path, &step.to_string());
                    at = if is_separator(at + 1) { at + 3 } else { tokens.len() };
                }
                found.push(path);
            }
            _ => {}
        }
    }
}
