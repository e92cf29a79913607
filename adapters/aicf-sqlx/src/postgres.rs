//! The parts of the store that are specific to PostgreSQL.

use sqlx::{AssertSqlSafe, Postgres};

/// The migration at index `n` brings the tables to version `n + 1`. Add a new one, and never edit an old one.
const MIGRATIONS: [&str; 1] = [include_str!("../migrations/postgres/1.sql")];

/// `SKIP LOCKED` keeps two processes that delete expired rows from waiting for each other.
const DELETE_EXPIRED: &str = "DELETE FROM aicf_history WHERE id = ANY (ARRAY (
    SELECT id FROM aicf_history WHERE expires_nanos <= $1 ORDER BY expires_nanos LIMIT $2 FOR UPDATE SKIP LOCKED))";

/// Begins a transaction with an advisory lock for each key, which names one history list. Row locks would not
/// do, since an empty list has no row to lock.
async fn begin_locked(
    pool: &Pool<Postgres>,
    keys: Vec<Vec<u8>>,
) -> sqlx::Result<Transaction<'static, Postgres>> {
    let lock_of = |key: &Vec<u8>| {
        i64::from_be_bytes(hmac_sha256::Hash::hash(key).first_chunk().copied().unwrap_or_default())
    };
    let mut locks: Vec<_> = keys.iter().map(lock_of).collect();
    // One order for all transactions, so that none can deadlock.
    locks.sort_unstable();
    let mut transaction = pool.begin_with(AssertSqlSafe(begin(pool.options().get_acquire_timeout()))).await?;
    sqlx::query("SELECT pg_advisory_xact_lock(lock) FROM unnest($1) AS lock")
        .bind(locks)
        .execute(&mut *transaction)
        .await?;
    Ok(transaction)
}

/// The SQL that begins a transaction. It asks for `READ COMMITTED` because at a stricter level, which may be
/// the server's default, reads would miss what others wrote while this transaction waited for its locks.
/// Without the timeouts, a process that freezes while holding a lock would end up blocking every connection
/// of the pool.
fn begin(patience: Duration) -> String {
    // To the server, 0 is no limit.
    let millis = patience.as_millis().clamp(1, i32::MAX as u128);
    format!(
        "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {millis}; \
         SET LOCAL idle_in_transaction_session_timeout = {millis}"
    )
}

crate::store::impl_store! {
    /// A [`Store`] in PostgreSQL. Calls wait for each other only if they use the same list.
    ///
    /// A call that waits longer than the pool's `acquire_timeout` is denied. A process that freezes while it
    /// holds locks loses its connection, and so those locks, after the same time.
    PostgresStore, Postgres
}
