//! The arguments that say who is asking, and which capabilities they may be offered.

use std::path::{Path, PathBuf};

use aicf_runtime::{Context, Options};
use aicf_tools::parse_context;
use clap::Args;

use crate::failure::Failure;
use crate::input::{self, read};

#[derive(Args)]
pub struct Statuses {
    /// Admit capabilities whose status is draft
    #[arg(long)]
    include_draft: bool,
    /// Admit capabilities whose status is experimental
    #[arg(long)]
    include_experimental: bool,
    /// Admit capabilities whose status is deprecated
    #[arg(long)]
    include_deprecated: bool,
    /// Admit capabilities whose status is disabled
    #[arg(long)]
    include_disabled_for_tests: bool,
}

impl Statuses {
    pub fn options(&self) -> Options {
        let Self { include_draft, include_experimental, include_deprecated, include_disabled_for_tests } =
            *self;
        Options {
            include_draft,
            include_experimental,
            include_deprecated,
            include_disabled_for_tests,
            ..Options::default()
        }
    }
}

/// What settles a toolset, apart from its provider.
#[derive(Args)]
pub struct Audience {
    /// A JSON file that says who is asking, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub context: PathBuf,
    #[command(flatten)]
    statuses: Statuses,
    /// Offer restricted capabilities too, where the context's own tier may call them
    #[arg(long)]
    include_restricted: bool,
    /// Exclude a tool if the provider could be told of some constraint in words only
    #[arg(long)]
    exact_schemas: bool,
}

impl Audience {
    /// The lines of standard input. Fails with `--context -`, since standard input cannot hold the context
    /// too.
    pub fn input_lines(
        &self,
    ) -> Result<impl Iterator<Item = Result<(usize, Vec<u8>), Failure>> + use<>, Failure> {
        if self.context == Path::new("-") {
            return Err(Failure::Message(
                "standard input holds the lines to read, so give `--context` a file".to_owned(),
            ));
        }
        Ok(input::lines())
    }

    pub fn read_context(&self) -> Result<Context, Failure> {
        Ok(parse_context(&self.context, &read(&self.context)?)?)
    }

    pub fn options(&self) -> Options {
        Options {
            include_restricted: self.include_restricted,
            exact_schemas: self.exact_schemas,
            ..self.statuses.options()
        }
    }
}
