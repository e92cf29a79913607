//! `aicf import`

use std::path::PathBuf;

use aicf_tools::authoring;

use crate::console;
use crate::failure::{Failure, Success};
use crate::input::read;

/// Turn any provider's tools into draft manifests
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf import tools.json --domain github --out aicf")]
pub struct Import {
    /// A list of tools, or a request or a response that holds one, as JSON, JSON Lines or YAML; - for standard input
    file: PathBuf,
    /// The lower-case word that each id starts with
    #[arg(long, value_name = "NAME")]
    domain: String,
    /// The folder of the bundle to add them to
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

impl Import {
    pub fn run(self) -> Success {
        let import = authoring::import(&self.file, &read(&self.file)?, &self.domain, &self.out)?;
        import.skipped.iter().for_each(|skipped| console::show_error(&Failure::Message(skipped.to_string())));
        console::print(&import)?;
        Ok(import.skipped.is_empty() && import.next_cursor.is_none())
    }
}
