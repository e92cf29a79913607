//! `aicf test`

use aicf_runtime::Provider;
use aicf_tools::scenarios;

use crate::arguments::{BundlePath, Format, one_of};
use crate::failure::Success;
use crate::provider;

/// Run a bundle's scenarios through the gate, with no model and no handler
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf test aicf")]
pub struct Test {
    #[command(flatten)]
    bundle: BundlePath,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Whose tools are offered, and whose tool results are shown [default: mcp, or else the bundle's first]
    #[arg(long, value_parser = one_of::<Provider>(Provider::NAMES))]
    provider: Option<Provider>,
}

impl Test {
    pub fn run(self) -> Success {
        let bundle = self.bundle.load()?;
        let report = scenarios::run(&bundle, provider::choose(&bundle, self.provider)?);
        self.format.print(&report)?;
        Ok(report.passed())
    }
}
