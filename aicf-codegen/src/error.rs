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
    /// [`compile`](crate::compile) ran outside a build script, so the named environment variable, such as
    /// `OUT_DIR`, is not set.
    NotInBuildScript(&'static str),
    /// Code could not be generated for a valid bundle, which is a bug in aicf.
    Generation(Box<dyn std::error::Error + Send + Sync>),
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
            Self::NotInBuildScript(variable) => {
                write!(
                    f,
                    "`{variable}` is not set: call `compile` from a build script, or use `Bundle::load`"
                )
            }
            Self::Generation(cause) => {
                write!(f, "aicf could not generate code for this bundle, which is a bug in aicf: {cause}")
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io(_, cause) => Some(cause),
            Self::Generation(cause) => Some(&**cause),
            Self::Invalid(_) | Self::NotInBuildScript(_) => None,
        }
    }
}
