//! The parts of the store that are specific to SQLite.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use aicf_runtime::__private::storage::nanos_of;
use futures_util::future::BoxFuture;
use sqlx::{AssertSqlSafe, Sqlite, SqlitePool, Transaction};
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::Error;
use crate::database::{Columns, Connection, Database, Statement, VERSION, Value, bound_query};

crate::store::define_store! {
    /// A [`Store`](aicf_runtime::Store) in a SQLite file, which several processes on one machine can share.
    ///
    /// Transactions take turns at the file's one write lock. A call is denied if it waits longer than the pool's
    /// `busy_timeout` for another process, or than its `acquire_timeout` for anything else.
    SqliteStore, SqlitePool, |pool| File { pool, writer: Arc::default() }
}

struct File {
    pool: SqlitePool,
    /// Writers of this process queue here. SQLite's own waiting is a poll, in which a quiet tenant would starve.
    writer: Arc<Mutex<()>>,
}

impl Database for File {
    fn migrations(&self) -> &'static [&'static str] {
        &[include_str!("../migrations/sqlite/1.sql"), include_str!("../migrations/sqlite/2.sql")]
    }

    fn patience(&self) -> Duration {
        self.pool.options().get_acquire_timeout()
    }

    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
        patience: Duration,
    ) -> BoxFuture<'a, Result<(Box<dyn Connection>, i64), Error>> {
        Box::pin(async move {
            let open = match locks {
                [] => Open { transaction: self.pool.begin().await?, _writer: None },
                _ => {
                    let writer = Arc::clone(&self.writer).lock_owned().await;
                    // A migration is more patient than the pool's `busy_timeout`.
                    let is_migration = patience > self.patience();
                    let transaction = loop {
                        match self.pool.begin_with("BEGIN IMMEDIATE").await {
                            Err(sqlx::Error::Database(error))
                                if is_migration && error.code().as_deref() == Some(BUSY) => {}
                            begun => break begun?,
                        }
                    };
                    Open { transaction, _writer: Some(writer) }
                }
            };
            Ok((Box::new(open) as _, nanos_of(SystemTime::now())))
        })
    }

    fn is_contended(&self) -> bool {
        // This value and the open transaction have a reference each, and so has each writer that waits.
        Arc::strong_count(&self.writer) > 2
    }
}

/// The code of `SQLITE_BUSY`.
const BUSY: &str = "5";

struct Open {
    transaction: Transaction<'static, Sqlite>,
    _writer: Option<OwnedMutexGuard<()>>,
}

impl Connection for Open {
    /// The write lock covers the whole file.
    fn try_lock<'a>(&'a mut self, _: &'a [Arc<str>]) -> BoxFuture<'a, sqlx::Result<bool>> {
        Box::pin(async { Ok(true) })
    }

    fn query<'a>(
        &'a mut self,
        sql: &'static Statement,
        values: &'a [Value],
    ) -> BoxFuture<'a, sqlx::Result<Vec<Columns>>> {
        Box::pin(bound_query!(sql.sqlite, values).fetch_all(&mut *self.transaction))
    }

    fn execute(&mut self, sql: String) -> BoxFuture<'_, sqlx::Result<()>> {
        Box::pin(async move {
            sqlx::Executor::execute(&mut *self.transaction, sqlx::raw_sql(AssertSqlSafe(sql))).await.map(drop)
        })
    }

    fn find_tables(&mut self) -> BoxFuture<'_, Result<i64, Error>> {
        const COUNT: &str = "SELECT count(*) FROM sqlite_master WHERE name = 'aicf_format'";
        Box::pin(async move {
            Ok(match sqlx::query_scalar(COUNT).fetch_one(&mut *self.transaction).await? {
                0i64 => 0,
                _ => sqlx::query_scalar(VERSION).fetch_one(&mut *self.transaction).await?,
            })
        })
    }

    fn commit(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        let Self { transaction, _writer: writer } = *self;
        Box::pin(async move {
            let committed = transaction.commit().await;
            drop(writer);
            committed
        })
    }
}
