//! Why a bundle or a file could not be used.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::diagnostic::Report;

/// Why a bundle or a file could not be used.
///
/// `Debug` prints the same text as `Display`, since that is what a failing `build.rs` shows.
#[non_exhaustive]
pub enum Error {
    /// The input has mistakes.
    Invalid(Report),
    /// A file could not be read or written.
    Io(PathBuf, std::io::Error),
    /// The call itself cannot be carried out, for the reason given.
    Other(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |error| Self::Io(path.to_owned(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(report) => {
                write!(f, "aicf found {} error(s)\n\n{}", report.errors().len(), report.render(false))
            }
            Self::Io(path, error) => write!(f, "`{}`: {error}", path.display()),
            Self::Other(message) => f.write_str(message),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
