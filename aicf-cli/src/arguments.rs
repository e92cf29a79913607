//! The arguments that several commands share.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::failure::Failure;
use aicf_runtime::{Context, Options};
use aicf_tools::{Bundle, parse_context};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::console;

#[derive(Args)]
pub struct BundlePath {
    /// The bundle's folder [default: aicf, or examples if there is no such folder]
    path: Option<PathBuf>,
}

impl BundlePath {
    pub fn get(&self) -> &Path {
        let is_examples = !Path::new("aicf").is_dir() && Path::new("examples").is_dir();
        self.path.as_deref().unwrap_or(Path::new(if is_examples { "examples" } else { "aicf" }))
    }

    /// Checks the bundle, and says how many warnings it has.
    pub fn load(&self) -> Result<Bundle, Failure> {
        Ok(Bundle::load(self.get()).inspect(console::count_warnings)?)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

impl Format {
    pub fn print(self, result: &(impl fmt::Display + Serialize)) -> Result<(), Failure> {
        match self {
            Self::Text => console::print(result),
            Self::Json => console::print_json(result),
        }
    }
}

/// Parses one of an enum's names, and lists them in `--help`.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = aicf_runtime::UnknownName> + Clone + fmt::Debug + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(path)
    };
    read.map_err(|error| Failure::io(path, error))
}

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
    /// The lines of standard input that are not blank, each with its number.
    pub fn input_lines(
        &self,
    ) -> Result<impl Iterator<Item = Result<(usize, Vec<u8>), Failure>> + use<>, Failure> {
        if self.context == Path::new("-") {
            return Err(Failure::Message(
                "standard input holds the lines to read, so give `--context` a file".to_owned(),
            ));
        }
        let lines = (1..).zip(io::stdin().lock().split(b'\n'));
        let lines = lines.filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()));
        Ok(lines
            .map(|(number, line)| Ok((number, line.map_err(|error| Failure::io("standard input", error))?))))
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
