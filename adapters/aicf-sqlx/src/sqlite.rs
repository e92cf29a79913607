//! The parts of the store that are specific to SQLite.

use sqlx::Sqlite;

/// The migration at index `n` brings the tables to version `n + 1`. Add a new one, and never edit an old one.
const MIGRATIONS: [&str; 1] = [include_str!("../migrations/sqlite/1.sql")];

const DELETE_EXPIRED: &str =
    "DELETE FROM aicf_history WHERE id IN (SELECT id FROM aicf_history WHERE expires_nanos <= $1 LIMIT $2)";

/// SQLite has one writer at a time, so taking its lock at the start locks every key.
async fn begin_locked(
    pool: &Pool<Sqlite>,
    _keys: Vec<Vec<u8>>,
) -> sqlx::Result<Transaction<'static, Sqlite>> {
    pool.begin_with("BEGIN IMMEDIATE").await
}

crate::store::impl_store! {
    /// A [`Store`] in a SQLite file, which several processes on one machine can share.
    ///
    /// Calls take turns at the file's one write lock. One that waits longer than the pool's `busy_timeout`
    /// is denied.
    SqliteStore, Sqlite
}
