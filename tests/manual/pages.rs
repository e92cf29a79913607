//! Reading the pages of the manual. The build script and the tests both use this.
//!
//! A YAML block whose first line is a comment such as `# aicf/capabilities/pay.yaml` is a file of its page's bundle.
//! The pages of the guide share one bundle, and a page with no files of its own uses that one too.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// The root of the repository, from this crate's folder.
pub const ROOT: &str = "../..";

/// The files of a bundle, by their paths from the crate that has it.
pub type Files = BTreeMap<String, String>;

pub struct Page {
    /// From the root of the repository.
    pub path: String,
    pub text: String,
}

impl Page {
    /// The README, and then the pages of the manual in their order.
    pub fn all() -> io::Result<Vec<Self>> {
        let summary = Self::read("docs/SUMMARY.md")?;
        let listed = summary.links().into_iter().map(|link| format!("docs/{link}"));
        ["README.md".to_owned()].into_iter().chain(listed).map(|path| Self::read(&path)).collect()
    }

    pub fn read(path: &str) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), text: fs::read_to_string(Path::new(ROOT).join(path))? })
    }

    pub fn is_in_guide(&self) -> bool {
        self.path.starts_with("docs/guide/")
    }

    /// The language and the text of each fenced block.
    pub fn blocks(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    }

    pub fn blocks_of(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.blocks().filter(move |(language, _)| *language == wanted).map(|(_, text)| text)
    }

    /// The text outside of fenced blocks.
    pub fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }

    pub fn links(&self) -> Vec<String> {
        self.prose().split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.to_owned())).collect()
    }
}

/// The path that a block's first line names, and the text of that file.
pub fn as_file(block: &str) -> Option<(&str, &str)> {
    let (heading, text) = block.strip_prefix("# ")?.split_once('\n')?;
    heading.starts_with("aicf/").then_some((heading.trim_end_matches(", continued"), text))
}

pub fn files_of<'p>(pages: impl IntoIterator<Item = &'p Page>) -> Files {
    let mut files = Files::new();
    for (path, text) in pages.into_iter().flat_map(|page| page.blocks_of("yaml")).filter_map(as_file) {
        files.entry(path.to_owned()).or_default().push_str(text);
    }
    files
}

pub fn write_files(files: &Files, folder: &Path) -> io::Result<()> {
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}
