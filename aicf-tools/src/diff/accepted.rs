//! `accepted.yaml`: the blocking changes that a team has chosen to make, each with its reason.

use std::collections::HashSet;
use std::fmt::Write;
use std::{fs, io};

use aicf_codegen::__private::manifest::accepted::{ACCEPTED_FILE, Acceptance};
use aicf_codegen::__private::resolve::read_file;
use aicf_codegen::{Error, FileFormat};
use aicf_core::json::quoted;

use super::report::{Change, Diff};
use crate::Bundle;

/// The file's text and its entries. A file that is missing, or has only comments, has none.
fn read(bundle: &Bundle) -> Result<(String, Vec<Acceptance>), Error> {
    let path = bundle.root().join(ACCEPTED_FILE);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        other => other.map_err(|error| Error::Io(path.clone(), error))?,
    };
    if text
        .trim_start_matches('\u{feff}')
        .lines()
        .all(|line| line.trim().is_empty() || line.trim().starts_with('#'))
    {
        return Ok((text, Vec::new()));
    }
    let entries = read_file(FileFormat::Accepted, &path, text.as_bytes()).map_err(Error::Invalid)?.value;
    Ok((text, entries))
}

fn entry_for(change: &Change, reason: &str) -> Acceptance {
    let Change { id, path, message, digest, .. } = change.clone();
    Acceptance { id, path, message, digest, reason: reason.to_owned() }
}

fn as_yaml(entries: &[Acceptance]) -> String {
    entries.iter().fold(String::new(), |mut text, Acceptance { id, path, message, digest, reason }| {
        let [id, path, message, digest, reason] =
            [id, path, message, digest, reason].map(|value| quoted(value));
        let _ = writeln!(
            text,
            "- id: {id}\n  path: {path}\n  message: {message}\n  digest: {digest}\n  reason: {reason}"
        );
        text
    })
}

impl Diff {
    /// Lets through each change that has an entry in the `accepted.yaml` of `new`. An entry that `old` has too was
    /// for an earlier change, and does not count.
    ///
    /// # Errors
    ///
    /// If either file cannot be read, or is not a list of entries.
    pub fn with_accepted(mut self, old: &Bundle, new: &Bundle) -> Result<Self, Error> {
        let spent: HashSet<_> = read(old)?.1.into_iter().collect();
        let fresh = read(new)?.1.into_iter().filter(|entry| !spent.contains(entry));
        let covered: HashSet<_> = fresh.map(|entry| Acceptance { reason: String::new(), ..entry }).collect();
        for change in self.changes.iter_mut().filter(|change| change.blocking) {
            change.accepted = covered.contains(&entry_for(change, ""));
            change.blocking = !change.accepted;
        }
        Ok(self)
    }

    /// Adds each blocking change, with `reason`, to the `accepted.yaml` of `new`. Its other entries stay.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or written.
    pub fn accept(&self, new: &Bundle, reason: &str) -> Result<(), Error> {
        let (text, mut entries) = read(new)?;
        let known: HashSet<_> = entries.iter().collect();
        let blocking =
            self.changes.iter().filter(|change| change.blocking).map(|change| entry_for(change, reason));
        let added: Vec<_> = blocking.filter(|entry| !known.contains(entry)).collect();
        if added.is_empty() {
            return Ok(());
        }
        let path = new.root().join(ACCEPTED_FILE);
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let appended = format!("{text}{line_end}{}", as_yaml(&added));
        entries.extend(added);
        // Appending keeps the file's comments, but works only if its list is written as this one is.
        let reads_back = read_file::<Vec<Acceptance>>(FileFormat::Accepted, &path, appended.as_bytes())
            .is_ok_and(|file| file.value == entries);
        fs::write(&path, if reads_back { appended } else { as_yaml(&entries) })
            .map_err(|error| Error::Io(path, error))
    }
}
