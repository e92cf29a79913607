//! The parts of the store that are specific to PostgreSQL.

use std::sync::Arc;
use std::time::Duration;

use aicf_runtime::__private::storage::digest;
use futures_util::future::BoxFuture;
use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, PgConnection, PgPool, Postgres, Row};

use crate::Error;
use crate::database::{Columns, Connection, Database, Statement, VERSION, Value, bound_query};

crate::store::define_store! {
    /// A [`Store`](aicf_runtime::Store) in PostgreSQL. Calls wait for each other only if they use the lists of the
    /// same tenant, user or conversation. It works behind PgBouncer in any pooling mode that has transactions.
    ///
    /// No wait is longer than about the pool's `acquire_timeout`; then the call is denied. A process that freezes
    /// while it holds locks loses its connection, and so those locks, after the same time.
    PostgresStore, PgPool, Server
}

struct Server(PgPool);

/// Each of these overrides a default of the server's that would break the store.
fn settings(patience: Duration) -> String {
    // To the server, 0 is no limit.
    let millis = patience.as_millis().clamp(1, i32::MAX as u128);
    format!(
        // At a stricter level, reads would miss what others wrote while this transaction waited for its locks.
        "BEGIN ISOLATION LEVEL READ COMMITTED;
         SELECT set_config('lock_timeout', '{millis}', true),
            set_config('statement_timeout', '{millis}', true),
            set_config('idle_in_transaction_session_timeout', '{millis}', true),
            -- A commit that a crash can undo would let an approval run twice.
            set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true),
            -- The primary key serves every statement, whatever the statistics say about a list that has just grown.
            set_config('enable_seqscan', 'off', true),
            set_config('enable_bitmapscan', 'off', true),
            set_config('enable_hashjoin', 'off', true),
            set_config('enable_mergejoin', 'off', true),
            set_config('jit', 'off', true);"
    )
}

/// The numbers of advisory locks, as SQL. Row locks would not do, since an empty list has no row to lock. All
/// transactions take them in one order, so that none can deadlock.
fn numbers_of(locks: &[Arc<str>]) -> Vec<String> {
    let number = |lock: &Arc<str>| u64::from_str_radix(&digest(lock)[..15], 16).unwrap_or_default();
    let mut numbers: Vec<_> = locks.iter().map(number).collect();
    numbers.sort_unstable();
    numbers.iter().map(u64::to_string).collect()
}

impl Database for Server {
    fn migrations(&self) -> &'static [&'static str] {
        &[include_str!("../migrations/postgres/1.sql"), include_str!("../migrations/postgres/2.sql")]
    }

    fn patience(&self) -> Duration {
        self.0.options().get_acquire_timeout()
    }

    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
        patience: Duration,
    ) -> BoxFuture<'a, Result<(Box<dyn Connection>, i64), Error>> {
        Box::pin(async move {
            let mut sql = settings(patience);
            sql.extend(
                numbers_of(locks).iter().map(|number| format!("SELECT pg_advisory_xact_lock({number});")),
            );
            sql += "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint * 1000";
            let mut open = Open(Some(self.0.acquire().await?));
            let now = open.last_value(sql).await?.unwrap_or(i64::MIN);
            Ok((Box::new(open) as _, now))
        })
    }

    fn is_contended(&self) -> bool {
        false
    }
}

/// A connection in a transaction. It goes back to the pool only after a commit.
struct Open(Option<PoolConnection<Postgres>>);

impl Open {
    fn connection(&mut self) -> sqlx::Result<&mut PgConnection> {
        self.0.as_deref_mut().ok_or(sqlx::Error::PoolClosed)
    }

    /// Runs statements that hold no text of a user's, and gives the first column of the last row.
    async fn last_value<T>(&mut self, sql: String) -> sqlx::Result<Option<T>>
    where
        T: for<'r> sqlx::Decode<'r, Postgres> + sqlx::Type<Postgres>,
    {
        let rows = sqlx::Executor::fetch_all(self.connection()?, sqlx::raw_sql(AssertSqlSafe(sql))).await?;
        rows.last().map(|row| row.try_get(0)).transpose()
    }
}

/// Closing the socket rolls the transaction back. A polite rollback would wait for ever on a silent network.
impl Drop for Open {
    fn drop(&mut self) {
        drop(self.0.take().map(PoolConnection::detach));
    }
}

impl Connection for Open {
    fn try_lock<'a>(&'a mut self, locks: &'a [Arc<str>]) -> BoxFuture<'a, sqlx::Result<bool>> {
        let tries: Vec<_> =
            numbers_of(locks).iter().map(|number| format!("pg_try_advisory_xact_lock({number})")).collect();
        Box::pin(async move {
            Ok(self.last_value(format!("SELECT {}", tries.join(" AND "))).await? == Some(true))
        })
    }

    fn query<'a>(
        &'a mut self,
        sql: &'static Statement,
        values: &'a [Value],
    ) -> BoxFuture<'a, sqlx::Result<Vec<Columns>>> {
        // Behind PgBouncer, a named statement can turn out to be another client's of the same name.
        Box::pin(async move {
            bound_query!(sql.postgres, values).persistent(false).fetch_all(self.connection()?).await
        })
    }

    fn execute(&mut self, sql: String) -> BoxFuture<'_, sqlx::Result<()>> {
        Box::pin(async move { self.last_value::<i64>(sql).await.map(drop) })
    }

    fn find_tables(&mut self) -> BoxFuture<'_, Result<i64, Error>> {
        const SCHEMA: &str = "SELECT quote_ident(nspname) FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
            WHERE relname IN ('aicf_format', 'aicf_history', 'aicf_spent', 'aicf_rows') AND nspname = ANY (current_schemas(false))
            ORDER BY array_position(current_schemas(false), nspname) LIMIT 1";
        Box::pin(async move {
            if self.last_value("SELECT pg_is_in_recovery()".to_owned()).await? == Some(true) {
                return Err(Error::Standby);
            }
            let Some::<String>(schema) = self.last_value(SCHEMA.to_owned()).await? else { return Ok(0) };
            Ok(self.last_value(format!("SET LOCAL search_path = {schema}; {VERSION}")).await?.unwrap_or(0))
        })
    }

    fn commit(mut self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        Box::pin(async move {
            self.execute("COMMIT".to_owned()).await?;
            self.0 = None;
            Ok(())
        })
    }
}
