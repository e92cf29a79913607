//! `aicf decide`

use std::path::PathBuf;

use aicf_runtime::ReasonCode;
use aicf_tools::DecisionRequest;

use crate::arguments::BundlePath;
use crate::audience::Statuses;
use crate::console;
use crate::failure::{Failure, Success};
use crate::input::read;

/// Decide one request; a denial is a result, and exits 0
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf decide aicf --request request.json")]
pub struct Decide {
    #[command(flatten)]
    bundle: BundlePath,
    /// A JSON file with the request, or - for standard input
    #[arg(long, value_name = "FILE")]
    request: PathBuf,
    #[command(flatten)]
    statuses: Statuses,
}

impl Decide {
    pub fn run(self) -> Success {
        let bundle = self.bundle.load()?;
        let request = DecisionRequest::parse(bundle.catalog(), &self.request, &read(&self.request)?)?;
        let decision = request.decide(bundle.catalog(), self.statuses.options());
        console::print_json(&decision)?;
        if decision.has_reason(ReasonCode::CapabilityNotFound) {
            return Err(Failure::Message(format!(
                "the bundle has no capability {:?}; `aicf inspect` lists them",
                decision.capability_id()
            )));
        }
        Ok(true)
    }
}
