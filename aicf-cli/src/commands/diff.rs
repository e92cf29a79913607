//! `aicf diff`

use std::path::PathBuf;

use aicf_tools::Bundle;

use crate::arguments::Format;
use crate::console;
use crate::failure::Success;

/// Compare two bundles, and fail on a breaking or loosened change that was not announced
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
}

impl Diff {
    pub fn run(self) -> Success {
        let (old, new) = (Bundle::load(&self.old)?, Bundle::load(&self.new)?);
        console::count_warnings(&new);
        let diff = aicf_tools::diff::compare(&old, &new);
        self.format.print(&diff)?;
        Ok(diff.passed())
    }
}
