//! The command that prints a toolset, under each provider's name.

use aicf_runtime::Provider;
use aicf_tools::ToolsetReport;

use crate::arguments::BundlePath;
use crate::audience::Audience;
use crate::console;
use crate::failure::{Failure, Success};

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    bundle: BundlePath,
    #[command(flatten)]
    audience: Audience,
}

pub fn example(command: &str) -> String {
    format!("Example:\n  aicf {command} aicf --context context.json")
}

impl Export {
    pub fn run(self, provider: Provider) -> Success {
        let bundle = self.bundle.load()?;
        let toolset = bundle.catalog().untyped_toolset(
            provider,
            &self.audience.read_context()?,
            self.audience.options(),
        );
        console::print_json(&ToolsetReport(&toolset))?;
        if toolset.tools().is_empty() {
            return Err(Failure::Message(
                "no tool is offered to this context; `excluded` has the reasons".to_owned(),
            ));
        }
        Ok(true)
    }
}
