//! What differs between SQLite and PostgreSQL.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;

use crate::Error;

/// A connection in a new transaction, and the database's time.
pub type Begun = (Box<dyn Connection>, i64);

pub trait Database: Send + Sync + 'static {
    /// The migration at index `n` brings the tables to version `n + 1`. Add a new one, and never edit an old one.
    fn migrations(&self) -> &'static [&'static str];

    /// How long any one wait may take.
    fn patience(&self) -> Duration;

    /// Begins a transaction that holds `locks`, and gives the database's time in nanoseconds.
    fn begin<'a>(&'a self, locks: &'a [Arc<str>], patience: Duration) -> BoxFuture<'a, Result<Begun, Error>>;

    /// Whether a call with other locks waits for the transaction that is open.
    fn is_contended(&self) -> bool;
}

/// An open transaction, which is rolled back if it is dropped.
pub trait Connection: Send {
    /// Takes further locks, unless another transaction has one. Waiting for that could deadlock.
    fn try_lock<'a>(&'a mut self, locks: &'a [Arc<str>]) -> BoxFuture<'a, sqlx::Result<bool>>;

    /// Runs one statement, and gives its rows.
    fn query<'a>(
        &'a mut self,
        sql: &'static Statement,
        values: &'a [Value],
    ) -> BoxFuture<'a, sqlx::Result<Vec<Columns>>>;

    /// Runs statements that have no parameters.
    fn execute(&mut self, sql: String) -> BoxFuture<'_, sqlx::Result<()>>;

    /// The version of aicf's tables, or 0 if there are none. Tables that are created later go beside these.
    fn find_tables(&mut self) -> BoxFuture<'_, Result<i64, Error>>;

    fn commit(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>>;
}

/// One statement in each database's own SQL.
pub struct Statement {
    #[cfg_attr(not(feature = "sqlite"), expect(dead_code, reason = "only its own database reads it"))]
    pub sqlite: &'static str,
    #[cfg_attr(not(feature = "postgres"), expect(dead_code, reason = "only its own database reads it"))]
    pub postgres: &'static str,
}

pub enum Value {
    Integer(i64),
    Text(Arc<str>),
}

/// `at_nanos`, `seq`, `attempt` and `value`.
pub type Columns = (i64, i64, i64, String);

/// A query for `Columns`, with `$values` bound. It is a macro since sqlx's bounds differ for each database.
macro_rules! bound_query {
    ($sql:expr, $values:expr) => {
        $values.iter().fold(sqlx::query_as($sql), |query, value| match value {
            $crate::database::Value::Integer(integer) => query.bind(*integer),
            $crate::database::Value::Text(text) => query.bind(&**text),
        })
    };
}

pub(crate) use bound_query;

pub const VERSION: &str = "SELECT coalesce(max(version), 0) FROM aicf_format";
