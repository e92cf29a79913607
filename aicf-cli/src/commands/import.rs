//! `aicf import`

use std::path::PathBuf;

use aicf_tools::authoring::{MAX_IMPORT_BYTES, Selection, ToolFile};

use crate::console;
use crate::failure::{Failure, Success};
use crate::input::read_at_most;

/// Turn an OpenAPI file, or any provider's tools, into draft manifests
#[derive(clap::Args)]
#[command(after_help = "Example:
  aicf import gitea.json --list
  aicf import gitea.json --operations repoGet,repoDelete --domain gitea --out aicf
  aicf import gitea.json --check --out aicf")]
pub struct Import {
    /// OpenAPI 3.0 or 3.1, a list of tools, or a request or a response that holds one, as JSON, JSON Lines or YAML; - for standard input
    file: PathBuf,
    /// The lower-case word that each id starts with
    #[arg(long, value_name = "NAME", required_unless_present_any = ["list", "check"])]
    domain: Option<String>,
    /// The folder of the bundle to add them to
    #[arg(long, value_name = "PATH", required_unless_present = "list")]
    out: Option<PathBuf>,
    /// Import these, with commas between: ids, names, or routes such as "GET /books"
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    operations: Vec<String>,
    /// Import the operations that have one of these tags
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    tags: Vec<String>,
    /// Import every operation
    #[arg(long)]
    all: bool,
    /// Print a line for each operation or tool, and import nothing
    #[arg(long, conflicts_with_all = ["operations", "tags", "all", "check"])]
    list: bool,
    /// Fail if a tool that was imported has since gone from the file, or changed in it
    #[arg(long, conflicts_with_all = ["operations", "tags", "all"])]
    check: bool,
}

impl Import {
    pub fn run(self) -> Success {
        // One byte more than the limit is enough for `parse` to refuse the file.
        let file = ToolFile::parse(&self.file, &read_at_most(&self.file, MAX_IMPORT_BYTES as u64 + 1)?)?;
        let out = self.out.unwrap_or_default();
        if self.list {
            console::print(file.list()?.join("\n"))?;
            return Ok(true);
        }
        if self.check {
            let drift = file.check(self.domain.as_deref(), out)?;
            console::print(&drift)?;
            return Ok(drift.tools.is_empty());
        }
        let selection = Selection { operations: self.operations, tags: self.tags, all: self.all };
        let import = file.import(&selection, &self.domain.unwrap_or_default(), out)?;
        import.corrections.iter().for_each(|correction| console::show_note(correction));
        import.skipped.iter().for_each(|skipped| console::show_error(&Failure::Message(skipped.to_string())));
        console::print(&import)?;
        Ok(import.skipped.is_empty() && import.next_cursor.is_none())
    }
}
