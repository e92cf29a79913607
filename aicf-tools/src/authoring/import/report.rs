//! What an import did.

use std::fmt;
use std::path::PathBuf;

use aicf_core::text::{backticked, printable};

/// What an import did with each tool. It displays as a count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "check `skipped`"]
pub struct Import {
    /// The tools that now have a manifest.
    pub imported: Vec<Imported>,
    /// The tools that do not.
    pub skipped: Vec<Skipped>,
    /// One line for each place where the drafts differ from the file, such as a keyword that was corrected or dropped.
    pub corrections: Vec<String>,
    /// If the file is one page of a longer list, the cursor of the next.
    pub next_cursor: Option<String>,
}

/// A tool that has become a manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Its name in the file. An operation with no id has its method and path.
    pub name: String,
    /// The id of its capability.
    pub id: String,
    /// The manifest.
    pub file: PathBuf,
}

/// A tool that could not be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its place in the file, counted from 1.
    pub position: usize,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Why the tool was not imported.
    pub reason: String,
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Imported {} of {} tool(s).",
            self.imported.len(),
            self.imported.len() + self.skipped.len()
        )?;
        if let Some(folder) = self.imported.first().and_then(|tool| tool.file.parent()) {
            write!(
                f,
                "\nEach is a draft in {}: review it, then set `status: active`.",
                printable(&folder.to_string_lossy())
            )?;
        }
        if let Some(cursor) = &self.next_cursor {
            write!(
                f,
                "\nMore tools remain: this is one page of the list. Import the page at the cursor {} too.",
                backticked(cursor)
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_deref().map_or_else(String::new, |name| format!(", {},", backticked(name)));
        write!(f, "tool {}{name} was not imported: {}", self.position, self.reason)
    }
}
