//! Why a command could not be carried out.

use std::io;
use std::path::PathBuf;

use aicf_codegen::Report;

pub enum Failure {
    /// The input has mistakes.
    Invalid(Report),
    Message(String),
}

impl Failure {
    pub fn io(path: impl Into<PathBuf>, error: io::Error) -> Self {
        aicf_codegen::Error::Io(path.into(), error).into()
    }
}

impl From<aicf_codegen::Error> for Failure {
    fn from(error: aicf_codegen::Error) -> Self {
        match error {
            aicf_codegen::Error::Invalid(report) => Self::Invalid(report),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<aicf_tools::Error> for Failure {
    fn from(error: aicf_tools::Error) -> Self {
        match error {
            aicf_tools::Error::Input(error) => error.into(),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Message(error.to_string())
    }
}

/// Whether the command succeeded, or why it could not be carried out.
pub type Success = Result<bool, Failure>;
