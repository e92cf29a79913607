//! `aicf eval`

use std::path::PathBuf;

use aicf_tools::eval::{self, Candidate};

use crate::arguments::{BundlePath, Format};
use crate::failure::Success;
use crate::input::read;

/// Score what a model did against a bundle's evals
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf eval aicf --results results.json")]
pub struct Eval {
    #[command(flatten)]
    bundle: BundlePath,
    /// A JSON file with a candidate for each eval, or - for standard input
    #[arg(long, value_name = "FILE")]
    results: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Eval {
    pub fn run(self) -> Success {
        let bundle = self.bundle.load()?;
        let suite = eval::score(&bundle, &Candidate::parse_results(&self.results, &read(&self.results)?)?);
        self.format.print(&suite)?;
        Ok(suite.passed())
    }
}
