//! `aicf inspect`

use super::Outcome;
use crate::arguments::{BundlePath, Format};
use crate::console;

/// Summarize a bundle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf inspect aicf --format json")]
pub struct Inspect {
    #[command(flatten)]
    bundle: BundlePath,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Inspect {
    pub fn run(self) -> Outcome {
        let bundle = self.bundle.load()?;
        match self.format {
            Format::Text => console::print(bundle.summary())?,
            Format::Json => console::print_json(&bundle.summary())?,
        }
        Ok(true)
    }
}
