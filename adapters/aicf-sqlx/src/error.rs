//! Why a store could not be opened or cleaned.

use std::fmt;

/// Why a store could not be opened or cleaned.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The database failed.
    Database(sqlx::Error),
    /// The tables have this version, which a later aicf-sqlx wrote.
    UnknownVersion(i64),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Database(error) => write!(f, "aicf's tables cannot be used: {error}"),
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "aicf's tables have version {version}, which this aicf-sqlx does not know; upgrade it"
                )
            }
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Database(error) = self { Some(error) } else { None }
    }
}
