//! The bundle folder that new files go into.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use aicf_codegen::__private::manifest::options::BundleOptions;
use aicf_codegen::__private::{Files, Problems, flattened_id, tool_names};
use aicf_codegen::FileFormat;
use aicf_core::json::Json;
use aicf_core::text::backticked;

use crate::Error;

pub struct Destination<'p> {
    root: &'p Path,
    /// The manifest file of each capability. The key is the id as a tool name spells it, so two ids that
    /// would give the same tool name have the same key.
    capabilities: HashMap<String, PathBuf>,
    name_prefix: String,
    tool_names: HashSet<String>,
    /// The `extensions.imported_name` of each manifest that has one.
    imported_names: HashSet<(Option<String>, String)>,
    file_count: usize,
}

impl<'p> Destination<'p> {
    /// The folder need not exist, and what it holds need not be valid.
    pub fn open(root: &'p Path) -> Self {
        let mut ignored = Problems::default();
        let files = Files::find(root, &mut ignored);
        let options = files
            .of_format(FileFormat::Options)
            .find_map(|entry| entry.open(&mut ignored)?.get("name_prefix"));
        let name_prefix = options
            .map_or_else(|| BundleOptions::default().name_prefix, |prefix| prefix.json().text().to_owned());
        let mut destination = Self {
            root,
            capabilities: HashMap::new(),
            name_prefix,
            tool_names: HashSet::new(),
            imported_names: HashSet::new(),
            file_count: files.entries.len(),
        };
        for entry in files.of_format(FileFormat::Capability) {
            let Some(manifest) = entry.open(&mut ignored) else { continue };
            let Some(id) = manifest.file.id() else { continue };
            let exact = manifest.json().get("tool_name").map(Json::text);
            destination.tool_names.extend(tool_names(&destination.name_prefix, id, exact));
            let text_at = |path| manifest.find(path).map(|found| found.json().text().to_owned());
            destination
                .imported_names
                .extend(text_at("extensions.imported_name").map(|name| (text_at("domain"), name)));
            destination.capabilities.insert(flattened_id(id), entry.path.clone());
        }
        destination
    }

    /// The tool names that providers get for the capability `id` when its manifest sets no `tool_name`.
    pub fn derived_names(&self, id: &str) -> Vec<String> {
        tool_names(&self.name_prefix, id, None)
    }

    pub fn has_tool(&self, name: &str) -> bool {
        self.tool_names.contains(name)
    }

    /// Whether the tool that was imported as `id` from `name` is still in the bundle, perhaps under another id.
    pub fn has_imported(&self, id: &str, name: &str) -> bool {
        // Another API can have a tool of the same name. An imported id starts with its domain.
        let is_in = |domain: Option<&str>| {
            self.imported_names.contains(&(domain.map(str::to_owned), name.to_owned()))
        };
        self.capabilities.contains_key(&flattened_id(id)) || is_in(id.split('.').next()) || is_in(None)
    }

    pub fn file_count(&self) -> usize {
        self.file_count
    }

    pub fn capability_path(&self, id: &str) -> PathBuf {
        self.root.join("capabilities").join(format!("{id}.yaml"))
    }

    /// Why a capability `id` cannot be added with this `tool_name`, if it cannot.
    pub fn conflict(&self, id: &str, tool_name: Option<&str>) -> Option<String> {
        let clash = |other: &PathBuf| {
            format!(
                "{} already has the id `{id}`, or one with the same tool name",
                backticked(&other.to_string_lossy())
            )
        };
        let taken_name = || {
            let name =
                tool_names(&self.name_prefix, id, tool_name).into_iter().find(|name| self.has_tool(name))?;
            Some(format!("the bundle already has a tool called `{name}`"))
        };
        let same_id = self.capabilities.get(&flattened_id(id)).map(clash);
        same_id.or_else(|| occupied(&self.capability_path(id))).or_else(taken_name)
    }

    /// Writes `.schemas/<format>.json`, unless it exists. The first line of each new manifest points editors
    /// to that JSON Schema.
    pub fn provide_schema(&self, format: FileFormat) -> Result<(), Error> {
        // A hidden folder is not part of the bundle.
        let path = self.root.join(".schemas").join(format!("{format}.json"));
        if occupied(&path).is_some() {
            Ok(())
        } else {
            create(&path, &format!("{:#}\n", format.json_schema()))
        }
    }
}

/// An "already exists" message if anything is at `path`, even a broken symbolic link.
pub fn occupied(path: &Path) -> Option<String> {
    path.symlink_metadata().is_ok().then(|| format!("{} already exists", backticked(&path.to_string_lossy())))
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, text: &str) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
    }
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(Error::io(path))
}
