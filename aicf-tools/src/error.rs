//! Why a tool could not do its work.

use std::fmt;
use std::path::Path;

use aicf_codegen::Report;

/// Why a tool could not do its work.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A bundle or a file has mistakes, or could not be read or written.
    Input(aicf_codegen::Error),
    /// What was asked for cannot be done, such as adding an id that is taken. The text has the fix.
    Request(String),
    /// One of aicf's own templates failed, which is a bug in aicf.
    Template(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |error| Self::Input(aicf_codegen::Error::Io(path.to_owned(), error))
    }
}

impl From<aicf_codegen::Error> for Error {
    fn from(error: aicf_codegen::Error) -> Self {
        Self::Input(error)
    }
}

impl From<Report> for Error {
    fn from(report: Report) -> Self {
        Self::Input(aicf_codegen::Error::Invalid(report))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Request(message) => f.write_str(message),
            Self::Template(cause) => write!(f, "a built-in template failed, which is a bug in aicf: {cause}"),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Input(error) => error.source(),
            Self::Request(_) => None,
            Self::Template(cause) => Some(&**cause),
        }
    }
}
