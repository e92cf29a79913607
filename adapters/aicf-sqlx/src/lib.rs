//! A [`Store`](aicf_runtime::Store) in SQLite or PostgreSQL, over the host's own pool. With it, counts,
//! budgets and once-only approvals hold across processes and restarts.
//!
//! ```
//! use aicf_runtime::Store;
//! use aicf_sqlx::SqliteStore;
//! use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePool};
//!
//! # #[tokio::main] async fn main() -> Result<(), aicf_runtime::HandlerError> {
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("app.db");
//! let options = SqliteConnectOptions::new().filename(path).create_if_missing(true);
//! let pool = SqlitePool::connect_with(options.journal_mode(SqliteJournalMode::Wal)).await?;
//! let store = SqliteStore::open(pool).await?;
//!
//! store.spend("a-pending-id".to_owned()).await?;
//! assert!(store.spend("a-pending-id".to_owned()).await.is_err());
//! # Ok(()) }
//! ```
//!
//! # Features
//!
//! `sqlite` and `postgres` are both on by default. The host chooses sqlx's async runtime and its TLS.
#![cfg(any(feature = "sqlite", feature = "postgres"))]

mod batch;
mod database;
mod error;
mod lanes;
mod migrate;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "sqlite")]
mod sqlite;
mod statements;
mod store;
mod timeout;

pub use error::Error;
#[cfg(feature = "postgres")]
pub use postgres::PostgresStore;
#[cfg(feature = "sqlite")]
pub use sqlite::SqliteStore;
