//! Bundles in temporary folders, made from one valid manifest.

use std::fs;

use tempfile::TempDir;

/// Stands in front of the text that a diagnostic is expected at.
pub const MARK: char = '»';

/// The manifest of `library.book.find`, which has each top-level key on one line. Each line of
/// `changes` replaces the line of its key. A flag of `side_effects` or `lifecycle` is set in place, and
/// any other line is added.
pub fn manifest(changes: &str) -> String {
    let mut lines: Vec<_> = include_str!("../cases/capability.yaml").lines().map(str::to_owned).collect();
    for change in changes.lines() {
        let key = change.trim_start_matches(MARK).split(':').next().unwrap_or_default();
        let flag = format!(" {key}: false");
        if let Some(line) = lines.iter_mut().find(|line| line.split(':').next() == Some(key)) {
            change.clone_into(line);
        } else if let Some(line) = lines.iter_mut().find(|line| line.contains(&flag)) {
            *line = line.replace(&flag, &format!(" {change}"));
        } else {
            lines.push(change.to_owned());
        }
    }
    lines.join("\n") + "\n"
}

/// A folder with these files, each given by its path and its contents.
pub fn folder(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name.as_ref());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}
