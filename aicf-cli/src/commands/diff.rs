//! `aicf diff`

use std::path::PathBuf;

use aicf_tools::Bundle;

use crate::arguments::Format;
use crate::console;
use crate::failure::{Failure, Success};

/// Compare two bundles, and fail on a loosened or breaking change that is not accepted
#[derive(clap::Args)]
#[command(after_help = "Example:\n  git worktree add ../base origin/main\n  aicf diff ../base/aicf aicf")]
pub struct Diff {
    /// The folder of the bundle as it was
    old: PathBuf,
    /// The folder of the bundle as it is to be
    new: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write each blocking change, with this reason, to accepted.yaml in NEW
    #[arg(long, value_name = "WHY", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    accept: Option<String>,
}

impl Diff {
    pub fn run(self) -> Success {
        let (old, new) = (Bundle::load(&self.old)?, Bundle::load(&self.new)?);
        console::count_warnings(&new);
        let mut diff = aicf_tools::diff::compare(&old, &new).with_accepted(&old, &new)?;
        if let Some(reason) = &self.accept {
            diff.accept(&new, reason)?;
            diff = diff.with_accepted(&old, &new)?;
            if !diff.passed() {
                let message =
                    "the old bundle has accepted this change for the same reason already; give a new one";
                return Err(Failure::Message(message.to_owned()));
            }
        }
        self.format.print(&diff)?;
        Ok(diff.passed())
    }
}
