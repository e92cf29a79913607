//! What a whole call costs as its window fills, on each store.

use std::time::{Duration, SystemTime};

use aicf_runtime::{
    Allowed, Capability, Clock, Handler, HandlerError, History, MemoryStore, Provider, Store,
};
use aicf_sqlx::{PostgresStore, SqliteStore};
use history::{HOUR, now};
use stopwatch::{Race, print_mean};
use tokio::runtime::{Builder, Runtime};

/// `plain` has no history. `read` sums the day's `paid`, and `write` also adds to `calls`, which it does not
/// read, so that its window keeps its size however often it is called.
mod tools {
    include!("../../../target/generated/history_tools.rs");
}

struct Host<S>(S);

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

async fn fill(store: &impl Store, tenant: &str, count: usize, age: Duration) -> Result<(), HandlerError> {
    history::fill(store, (tenant, "paid"), &vec!["25".to_owned(); count], age).await
}

fn measure(name: &str, store: impl Store, runtime: &Runtime) -> Result<(), HandlerError> {
    let host = &Host(store);
    let caller = |tool: &str, tenant: &str| {
        let context = history::caller(tenant);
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
    let sqlite = runtime.block_on(history::sqlite(&folder))?;
    measure("SQLite", runtime.block_on(SqliteStore::open(sqlite))?, &runtime)?;
    let postgres = runtime.block_on(history::postgres())?;
    measure("PostgreSQL", runtime.block_on(PostgresStore::open(postgres))?, &runtime)
}
