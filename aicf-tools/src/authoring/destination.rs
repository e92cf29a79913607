//! The bundle folder that new files go into.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use aicf_runtime::__private::text::backticked;

use crate::Error;
use aicf_codegen::__private::Files;
use aicf_codegen::__private::Problems;
use aicf_codegen::FileFormat;

pub struct Destination<'p> {
    root: &'p Path,
    /// The file of each capability, by what its id becomes in a tool name.
    capabilities: HashMap<String, PathBuf>,
}

impl<'p> Destination<'p> {
    /// The folder need not exist, and what it holds need not be valid.
    pub fn open(root: &'p Path) -> Self {
        let mut ignored = Problems::default();
        let files = Files::find(root, &mut ignored);
        let identified = files
            .of_format(FileFormat::Capability)
            .filter_map(|entry| Some((flattened(entry.open(&mut ignored)?.file.id()?), entry.path.clone())));
        Self { root, capabilities: identified.collect() }
    }

    pub fn capability_path(&self, id: &str) -> PathBuf {
        self.root.join("capabilities").join(format!("{id}.yaml"))
    }

    /// Why a capability `id` cannot be added, if it cannot.
    pub fn conflict(&self, id: &str) -> Option<String> {
        let clash = |other: &PathBuf| {
            format!(
                "{} already has the id `{id}`, or one with the same tool name",
                backticked(&other.to_string_lossy())
            )
        };
        self.capabilities.get(&flattened(id)).map(clash).or_else(|| occupied(&self.capability_path(id)))
    }

    /// Writes the JSON Schema that the first line of a `format` file points editors to, unless it is there.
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

fn flattened(id: &str) -> String {
    id.replace('.', "_")
}

/// Says so if something is at `path`, even a link to nothing.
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
