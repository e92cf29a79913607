//! `aicf new`

use std::path::PathBuf;

use aicf_runtime::CapabilityType;
use aicf_tools::authoring;

use crate::arguments::one_of;
use crate::console;
use crate::failure::Success;

/// Add a draft capability to a bundle, and print its handler's stub
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf new shop.order.cancel --type write_commit")]
pub struct New {
    /// Three or more lower-case words joined by dots
    id: String,
    /// What kind of work it does
    #[arg(long = "type", value_name = "TYPE", value_parser = one_of::<CapabilityType>(CapabilityType::NAMES))]
    capability_type: CapabilityType,
    /// The bundle's folder
    #[arg(long, value_name = "PATH", default_value = "aicf")]
    bundle: PathBuf,
}

impl New {
    pub fn run(self) -> Success {
        console::print(authoring::new_capability(&self.bundle, &self.id, self.capability_type)?)
            .map(|()| true)
    }
}
