//! `aicf schema`

use aicf_codegen::FileFormat;

use crate::arguments::one_of;
use crate::console;
use crate::failure::Success;

/// Print the JSON Schema of a file format, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aicf schema capability > capability.schema.json")]
pub struct Schema {
    /// The kind of file
    #[arg(value_parser = one_of::<FileFormat>(FileFormat::NAMES))]
    kind: FileFormat,
}

impl Schema {
    pub fn run(self) -> Success {
        console::print_json(&self.kind.json_schema()).map(|()| true)
    }
}
