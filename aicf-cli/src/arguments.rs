//! The arguments that several commands share.

use std::fmt;
use std::path::{Path, PathBuf};

use aicf_tools::Bundle;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::console;
use crate::failure::Failure;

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
