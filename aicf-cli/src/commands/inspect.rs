//! `aicf inspect`

use aicf_tools::review;

use crate::arguments::BundlePath;
use crate::console;
use crate::failure::Success;

/// Summarize a bundle, or write a page for its security review
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  aicf inspect aicf --format json\n  aicf inspect aicf --format html > review.html"
)]
pub struct Inspect {
    #[command(flatten)]
    bundle: BundlePath,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

impl Inspect {
    pub fn run(self) -> Success {
        let bundle = self.bundle.load()?;
        match self.format {
            Format::Text => console::print(review::summary(&bundle))?,
            Format::Json => console::print_json(&review::summary(&bundle))?,
            Format::Html => console::print(review::page(&bundle)?.trim())?,
        }
        Ok(true)
    }
}
