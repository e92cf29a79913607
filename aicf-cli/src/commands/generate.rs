//! `aicf generate`

use super::Outcome;
use crate::arguments::BundlePath;
use crate::console;

/// Print the Rust that a build would generate
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf generate aicf | less")]
pub struct Generate {
    #[command(flatten)]
    bundle: BundlePath,
}

impl Generate {
    pub fn run(self) -> Outcome {
        console::print(self.bundle.load()?.rust()?.trim_end()).map(|()| true)
    }
}
