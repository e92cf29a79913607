//! What the benchmarks of stores share. `AICF_TEST_POSTGRES` names the PostgreSQL server.

use std::time::{Duration, Instant, SystemTime};

use aicf_runtime::store::{Access, Append, Entry, ListId, Scope};
use aicf_runtime::{AutonomyTier, Context, HandlerError, Store};
use sqlx::postgres::PgPoolOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{PgPool, SqlitePool};
use tempfile::TempDir;

/// An hour.
pub const HOUR: Duration = Duration::from_secs(3600);

const CONNECTIONS: u32 = 16;

/// A fixed time, at which the entries that `fill` adds are still in their window.
pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + 490_000 * HOUR
}

/// A user of `tenant` who may call and review.
pub fn caller(tenant: &str) -> Context {
    Context::new(AutonomyTier::A1).user("u1").tenant(tenant).permissions(["use"])
}

/// A new SQLite database in `folder`.
pub async fn sqlite(folder: &TempDir) -> sqlx::Result<SqlitePool> {
    let options =
        SqliteConnectOptions::new().filename(folder.path().join("bench.db")).create_if_missing(true);
    let options = options
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Normal)
        .busy_timeout(HOUR);
    SqlitePoolOptions::new().max_connections(CONNECTIONS).acquire_timeout(HOUR).connect_with(options).await
}

/// The server that `tests/postgres/run` has started.
pub async fn postgres() -> Result<PgPool, HandlerError> {
    let options = PgPoolOptions::new().max_connections(CONNECTIONS).acquire_timeout(HOUR);
    Ok(options.connect(&std::env::var("AICF_TEST_POSTGRES")?).await?)
}

/// Adds `entries` to the list `name` of `tenant`, as calls of `age` ago would have.
pub async fn fill(
    store: &impl Store,
    (tenant, name): (&str, &str),
    entries: &[String],
    age: Duration,
) -> Result<(), HandlerError> {
    let list = ListId { namespace: "bench", tenant, scope: Scope::Tenant, owner: tenant, name };
    let (at, access) = (now() - age, [Access { list, is_read: false, after: None }]);
    for chunk in entries.chunks(20_000) {
        let append = |text: &String| {
            Ok(Append { list: 0, entry: Entry::parse(at, text)?, expires: Some(at + 24 * HOUR), attempt: 0 })
        };
        let appends = chunk.iter().map(append).collect::<Result<Vec<_>, HandlerError>>()?;
        store.transact(at, &access, &mut |_| appends.clone()).await?;
    }
    Ok(())
}

/// How long `work` takes.
pub async fn time_of(work: impl Future<Output = Result<(), HandlerError>>) -> Result<Duration, HandlerError> {
    let start = Instant::now();
    work.await.map(|()| start.elapsed())
}

/// Prints the median of `times`, in the form that `stopwatch` has.
pub fn print_median(case: &str, store: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{case}\t{store}\t{}", times[times.len() / 2].as_nanos());
}
