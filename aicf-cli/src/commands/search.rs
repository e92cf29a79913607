//! `aicf search`

use crate::arguments::BundlePath;
use crate::audience::Audience;
use crate::failure::{Failure, Success};
use crate::{console, provider};

/// Rank the tools on offer for each query, given as JSON strings on the lines of standard input
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '\"refund an order\"' | aicf search aicf --context context.json")]
pub struct Search {
    #[command(flatten)]
    bundle: BundlePath,
    #[command(flatten)]
    audience: Audience,
    /// The most ids to print for one query
    #[arg(long, value_name = "N", default_value_t = 5)]
    limit: usize,
}

impl Search {
    pub fn run(self) -> Success {
        let lines = self.audience.input_lines()?;
        let bundle = self.bundle.load()?;
        let toolset = bundle.catalog().untyped_toolset(
            provider::choose(&bundle, None)?,
            &self.audience.read_context()?,
            self.audience.options(),
        );
        for line in lines {
            let (number, line) = line?;
            let query: String = serde_json::from_slice(
                line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line),
            )
            .map_err(|_| {
                Failure::Message(format!(
                    "line {number} is not a JSON string; put the query in double quotes"
                ))
            })?;
            let ids: Vec<_> =
                toolset.search(&query, self.limit).iter().map(|tool| &tool.capability().id).collect();
            console::print(serde_json::to_string(&ids)?)?;
        }
        Ok(true)
    }
}
