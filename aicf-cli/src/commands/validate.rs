//! `aicf validate`

use aicf_codegen::Error;
use aicf_tools::Bundle;

use crate::arguments::{BundlePath, Format};
use crate::console;
use crate::failure::{Failure, Success};

/// Check a bundle, and report all of its problems
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf validate aicf --deny-warnings")]
pub struct Validate {
    #[command(flatten)]
    bundle: BundlePath,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
}

impl Validate {
    pub fn run(self) -> Success {
        let (report, count) = match Bundle::load(self.bundle.get()) {
            Ok(bundle) => (bundle.report().clone(), bundle.manifest_count()),
            Err(Error::Invalid(report)) => (report, 0),
            Err(other) => return Err(other.into()),
        };
        let report = if self.deny_warnings { report.deny_warnings() } else { report };
        match self.format {
            Format::Json => console::print_json(&report)?,
            Format::Text if !report.is_valid() => return Err(Failure::Invalid(report)),
            Format::Text => {
                console::show_report(&report);
                console::print(format_args!("Validated {count} manifest(s)."))?;
            }
        }
        Ok(report.is_valid())
    }
}
