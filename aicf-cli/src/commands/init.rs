//! `aicf init`

use std::path::PathBuf;

use aicf_tools::authoring;

use crate::console;
use crate::failure::Success;

/// Write a starter bundle, and print the Rust that uses it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf init")]
pub struct Init {
    /// The bundle's folder
    #[arg(default_value = "aicf")]
    path: PathBuf,
}

impl Init {
    pub fn run(self) -> Success {
        console::print(authoring::init(&self.path)?).map(|()| true)
    }
}
