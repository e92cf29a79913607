//! What a whole call costs as its window fills, on each store. `AICF_TEST_POSTGRES` adds PostgreSQL.

use std::time::{Duration, SystemTime};

use aicf_runtime::store::{Access, Append, Entry, ListId, Scope};
use aicf_runtime::{
    Allowed, AutonomyTier, Capability, Clock, Context, Handler, HandlerError, History, MemoryStore, Provider,
    Store,
};
use aicf_sqlx::{PostgresStore, SqliteStore};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{PgPool, SqlitePool};
use stopwatch::{Race, print_mean};
use tokio::runtime::{Builder, Runtime};

/// `plain` has no history. `read` sums the day's `paid`, and `write` also adds to `calls`, which it does not
/// read, so that its window keeps its size however often it is called.
mod tools {
    include!("../../target/generated/history_tools.rs");
}

const HOUR: Duration = Duration::from_secs(3600);

struct Host<S>(S);

fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + 500_000 * HOUR
}

impl<S: Store> Clock for Host<S> {
    fn now(&self) -> SystemTime {
        now()
    }
}

impl<S: Store> History<tools::Bundle> for Host<S> {
    const NAMESPACE: &'static str = "bench";

    fn store(&self) -> &impl Store {
        &self.0
    }
}

impl<S: Store, C: Capability<Output: Default>> Handler<C> for Host<S> {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        Ok(C::Output::default())
    }
}

/// Adds entries as calls of `age` ago would have, so that those which have left the window have expired too.
async fn fill(store: &impl Store, tenant: &str, count: usize, age: Duration) -> Result<(), HandlerError> {
    let list = ListId { namespace: "bench", tenant, scope: Scope::Tenant, owner: tenant, name: "paid" };
    let at = now() - age;
    let append =
        Append { list: 0, entry: Entry::parse(at, "25")?, expires: Some(at + 24 * HOUR), attempt: 0 };
    store
        .transact(at, &[Access { list, is_read: false, after: None }], &mut |_| vec![append.clone(); count])
        .await
}

fn measure(name: &str, store: impl Store, runtime: &Runtime) -> Result<(), HandlerError> {
    let host = &Host(store);
    let caller = |tool: &str, tenant: &str| {
        let context = Context::new(AutonomyTier::A1).user("u1").tenant(tenant).permissions(["use"]);
        let toolset = tools::REGISTRY.toolset(Provider::Mcp, &context);
        let tool = format!("aicf_bench_call_{tool}");
        let call = move || {
            let call = toolset.call(&tool, r#"{"order_id":"ORD-20417","cents":25}"#);
            let outcome = runtime.block_on(call.dispatch(host));
            outcome.did_run().then(|| toolset.result(&outcome))
        };
        if call().is_some() {
            Ok(call)
        } else {
            Err(HandlerError::new(format!("a call did not run on {name}")))
        }
    };
    let time = |cases: &[(&str, &str, &str)]| {
        let mut race = Race::default();
        for (case, tool, tenant) in cases {
            race.enter(case, name, caller(tool, tenant)?);
        }
        race.run();
        Ok::<(), HandlerError>(())
    };
    for count in [10, 1000, 10_000] {
        runtime.block_on(fill(&host.0, &count.to_string(), count, HOUR))?;
    }
    time(&[
        ("no history", "plain", "10"),
        ("reads 10", "read", "10"),
        ("reads 1,000", "read", "1000"),
        ("reads 10,000", "read", "10000"),
    ])?;

    // Writes sweep expired entries now and then, which the fastest batch would leave out.
    print_mean("reads 10, writes 1", name, caller("write", "10")?);

    runtime.block_on(async {
        for tenant in 0..1000 {
            fill(&host.0, &format!("other {tenant}"), 100, HOUR).await?;
        }
        fill(&host.0, "10", 100_000, 48 * HOUR).await
    })?;
    time(&[("reads 10, beside 100,000 expired and 100,000 of other tenants", "read", "10")])?;
    print_mean("reads 10, writes 1, beside those", name, caller("write", "10")?);
    Ok(())
}

fn main() -> Result<(), HandlerError> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    measure("memory", MemoryStore::default(), &runtime)?;

    let _entered = runtime.enter();
    let folder = tempfile::tempdir()?;
    let options =
        SqliteConnectOptions::new().filename(folder.path().join("history.db")).create_if_missing(true);
    let options = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Normal);
    let pool = runtime.block_on(SqlitePool::connect_with(options))?;
    measure("SQLite", runtime.block_on(SqliteStore::open(pool))?, &runtime)?;

    if let Ok(url) = std::env::var("AICF_TEST_POSTGRES") {
        let pool = runtime.block_on(PgPool::connect(&url))?;
        measure("PostgreSQL", runtime.block_on(PostgresStore::open(pool))?, &runtime)?;
    }
    Ok(())
}
