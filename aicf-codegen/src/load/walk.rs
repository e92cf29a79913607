//! Finding a bundle's files, and the kind of each.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Entry;
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::FileFormat;
use crate::manifest::accepted::ACCEPTED_FILE;

pub const MAX_FILES: usize = 20_000;
const OPTIONS_FILES: [&str; 2] = ["aicf.yaml", "aicf.yml"];

/// A folder that is still to be read.
struct Folder {
    path: PathBuf,
    real_path: PathBuf,
    relative: String,
    /// The kind of the files in this folder. It comes from the nearest folder, this one or one above it, that
    /// has a known name such as `capabilities`.
    format: Option<FileFormat>,
    is_in_openai: bool,
}

impl Folder {
    fn named(mut self, name: &str) -> Self {
        let format = match name {
            "capabilities" => FileFormat::Capability,
            "entities" => FileFormat::Entity,
            "evals" => FileFormat::Eval,
            "decisions" => FileFormat::DecisionRequest,
            "eval-results" => FileFormat::EvalResults,
            // `capabilities/policies` holds capabilities, not shared policies. So `policies` and `scenarios`
            // count only when they are not inside a folder of another kind.
            "policies" if self.format.is_none() => FileFormat::Policy,
            "scenarios" if self.format.is_none() => FileFormat::Scenarios,
            _ => {
                self.is_in_openai |= name == "openai";
                return self;
            }
        };
        Self { format: Some(format), is_in_openai: false, ..self }
    }

    fn format_of(&self, name: &str) -> Option<FileFormat> {
        if self.relative.is_empty() && OPTIONS_FILES.contains(&name.to_ascii_lowercase().as_str()) {
            Some(FileFormat::Options)
        } else if self.is_in_openai
            && name.starts_with("context")
            && name.to_ascii_lowercase().ends_with(".json")
        {
            Some(FileFormat::Context)
        } else {
            self.format
        }
    }
}

#[derive(Default)]
struct Walk {
    /// The folders still to be read. Real folders come before symlinked ones, so that a file that both lead
    /// to is listed under its real path where possible.
    pending: VecDeque<Folder>,
    visited: HashSet<(PathBuf, Option<FileFormat>)>,
    by_real_path: BTreeMap<PathBuf, Entry>,
}

/// The bundle's files, ordered by their paths below `root`.
pub(super) fn walk(root: &Path, problems: &mut Problems) -> Vec<Entry> {
    let mut walk = Walk::default();
    match root.canonicalize() {
        Ok(real_path) => {
            let name = real_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            walk.pending.push_back(
                Folder {
                    path: root.to_owned(),
                    real_path,
                    relative: String::new(),
                    format: None,
                    is_in_openai: false,
                }
                .named(&name),
            );
        }
        Err(error) => {
            problems
                .add_for_path(Code::EmptyBundle, root, format!("the bundle's folder cannot be read: {error}"))
                .help("give the path of the folder that holds `capabilities`");
        }
    }
    while let Some(folder) = walk.pending.pop_front() {
        if let Err(error) = walk.read(&folder) {
            problems
                .add_for_path(Code::Parse, &folder.path, format!("the folder cannot be read: {error}"))
                .help("a bundle is a folder that holds `capabilities`");
        }
        if walk.by_real_path.len() > MAX_FILES {
            problems
                .add_for_path(Code::Parse, root, "the bundle passes the limit of 20,000 files")
                .help("move other files out of it, or under `_private`");
            return Vec::new();
        }
    }

    let mut entries: Vec<_> = walk.by_real_path.into_values().collect();
    entries.sort_by(|left, right| left.relative.cmp(&right.relative));
    entries
}

impl Walk {
    fn read(&mut self, folder: &Folder) -> io::Result<()> {
        if !self.visited.insert((folder.real_path.clone(), folder.format)) {
            return Ok(());
        }
        let mut children = fs::read_dir(&folder.path)?.collect::<io::Result<Vec<_>>>()?;
        children.sort_by_cached_key(fs::DirEntry::file_name);
        for child in children {
            let path = child.path();
            let name = child.file_name().to_string_lossy().into_owned();
            let file_type = child.file_type()?;
            let linked = file_type.is_symlink().then(|| path.canonicalize().ok()).flatten();
            let is_folder = linked.as_ref().map_or(file_type.is_dir(), |target| target.is_dir());
            let real_path = linked.unwrap_or_else(|| folder.real_path.join(child.file_name()));
            let relative = format!("{}{name}", folder.relative);
            if is_folder && is_skipped(&name) {
                continue;
            }

            if is_folder && !folder.real_path.starts_with(&real_path) {
                let child = Folder { path, real_path, relative: relative + "/", ..*folder }.named(&name);
                if file_type.is_symlink() {
                    self.pending.push_back(child)
                } else {
                    self.pending.push_front(child)
                }
            } else if !is_folder && is_data_file(&name) && relative != ACCEPTED_FILE {
                let entry = Entry {
                    relative,
                    format: folder.format_of(&name),
                    path,
                    real_path: real_path.clone(),
                    parsed: Default::default(),
                };
                if self
                    .by_real_path
                    .get(&real_path)
                    .is_none_or(|known| known.format.is_none() && entry.format.is_some())
                {
                    self.by_real_path.insert(real_path, entry);
                }
            }
        }
        Ok(())
    }
}

fn is_skipped(folder: &str) -> bool {
    folder.starts_with('.') || matches!(folder, "_private" | "node_modules" | "target")
}

fn is_data_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    // macOS and Emacs leave such files beside the real ones.
    let is_litter = name.starts_with("._") || name.starts_with(".#");
    !is_litter && matches!(extension.as_deref(), Some("yaml" | "yml" | "json"))
}
