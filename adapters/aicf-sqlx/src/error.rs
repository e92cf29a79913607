//! Why a store could not be opened or used.

use std::fmt;

/// Why a store could not be opened or used.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The database failed.
    Database(sqlx::Error),
    /// The tables have this version, which a later aicf-sqlx wrote.
    UnknownVersion(i64),
    /// The server is a standby, which can neither write nor show the latest entries.
    Standby,
    /// The database, or an earlier call that has the same lock, did not answer in time.
    TimedOut,
    /// Expired entries could not be deleted.
    Sweep(aicf_runtime::HandlerError),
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
            Self::Standby => {
                f.write_str("the database is a standby; give aicf's store a pool on the primary")
            }
            Self::TimedOut => f.write_str("the database did not answer within the pool's `acquire_timeout`"),
            Self::Sweep(error) => write!(f, "expired entries could not be deleted: {error}"),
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
        match self {
            Self::Database(error) => Some(error),
            Self::Sweep(error) => error.cause().map(|cause| cause as _),
            _ => None,
        }
    }
}
