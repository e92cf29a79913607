//! The application: its database and its journal.

use std::path::Path;
use std::time::SystemTime;

use aicf_journal::Journal;
use aicf_runtime::{Clock, HandlerError, Options};
use aicf_sqlx::SqliteStore;
use serde::de::DeserializeOwned;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePool};

use crate::Result;

/// Refunds and mail commit a change, which makes them restricted tools. A model is offered those only if the
/// host sets `include_restricted`.
pub fn options() -> Options {
    Options { include_restricted: true, ..Options::default() }
}

pub struct Office {
    pub pool: SqlitePool,
    pub journal: Journal,
}

impl Office {
    /// Makes a database at `path`, with two tenants that have a customer each.
    pub async fn create(path: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new().filename(path).create_if_missing(true);
        let pool = SqlitePool::connect_with(options.journal_mode(SqliteJournalMode::Wal)).await?;
        sqlx::raw_sql(include_str!("schema.sql")).execute(&pool).await?;
        Ok(Self { journal: Journal::new(SqliteStore::open(pool.clone()).await?), pool })
    }

    /// Runs a statement whose rows are each one JSON value.
    pub async fn rows<T: DeserializeOwned>(
        &self,
        sql: &'static str,
        values: &[&str],
    ) -> Result<Vec<T>, HandlerError> {
        let query =
            values.iter().fold(sqlx::query_scalar::<_, String>(sql), |query, value| query.bind(*value));
        query.fetch_all(&self.pool).await?.iter().map(|json| Ok(serde_json::from_str(json)?)).collect()
    }

    pub async fn row<T: DeserializeOwned>(
        &self,
        sql: &'static str,
        values: &[&str],
    ) -> Result<T, HandlerError> {
        let missing = || HandlerError::for_model("There is no such record.").without_effect();
        self.rows(sql, values).await?.pop().ok_or_else(missing)
    }

    pub async fn execute(&self, sql: &'static str, values: &[&str]) -> Result<(), HandlerError> {
        self.rows::<()>(sql, values).await.map(drop)
    }
}

impl Clock for Office {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}
