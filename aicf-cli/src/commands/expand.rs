//! `aicf expand`

use serde_json::value::RawValue;

use crate::arguments::BundlePath;
use crate::console;
use crate::failure::Success;

/// Print each capability as a full 1.0 manifest, with its defaults filled in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf expand aicf | jq '.[].risk_tier'")]
pub struct Expand {
    #[command(flatten)]
    bundle: BundlePath,
}

impl Expand {
    pub fn run(self) -> Success {
        // As raw text, a schema keeps the order of its properties.
        let manifests = self.bundle.load()?.expanded().into_iter().map(RawValue::from_string);
        console::print_json(&manifests.collect::<Result<Vec<_>, _>>()?).map(|()| true)
    }
}
