//! Whether a call slows down as its list grows, and what 64 clients of one tenant get and take.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

use aicf_runtime::{
    Allowed, Capability, Clock, Handler, HandlerError, History, MemoryStore, Provider, Store,
};
use aicf_sqlx::{PostgresStore, SqliteStore};
use history::{HOUR, caller, fill, now, print_median, time_of};
use tokio::task::JoinSet;

/// `budget` sums the day's `spent`. `once` sums the day's `orders`, and looks its order up in them. Each adds an entry.
mod tools {
    include!("../../../target/generated/load_tools.rs");
}

const CLIENTS: usize = 64;
const SAMPLES: usize = 400;

struct Host<S> {
    store: S,
    orders: AtomicU64,
}

impl<S: Store> Clock for Host<S> {
    fn now(&self) -> SystemTime {
        now() + Duration::from_micros(self.orders.load(Relaxed))
    }
}

impl<S: Store> History<tools::Bundle> for Host<S> {
    const NAMESPACE: &'static str = "bench";

    fn store(&self) -> &impl Store {
        &self.store
    }
}

impl<S: Store, C: Capability<Output: Default>> Handler<C> for Host<S> {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        Ok(C::Output::default())
    }
}

impl<S: Store> Host<S> {
    fn new(store: S) -> Arc<Self> {
        Arc::new(Self { store, orders: 0.into() })
    }

    async fn call(&self, tool: &str, tenant: &str) -> Result<(), HandlerError> {
        let arguments = format!(r#"{{"order_id":"new-{}","cents":25}}"#, self.orders.fetch_add(1, Relaxed));
        let toolset = tools::REGISTRY.toolset(Provider::Mcp, &caller(tenant));
        let outcome = toolset.call(&format!("aicf_bench_call_{tool}"), &arguments).dispatch(self).await;
        if outcome.did_run() { Ok(()) } else { Err(format!("{outcome} {:?}", outcome.error()).into()) }
    }
}

/// Each call adds an entry, so each sample of a short list has a tenant of its own.
async fn growth(name: &str, host: &Host<impl Store>) -> Result<(), HandlerError> {
    let entries: Vec<_> =
        (0..999_999).map(|order| format!(r#"{{"order":"old-{order}","cents":25}}"#)).collect();
    let short_lists = (0..SAMPLES).map(|sample| (sample.to_string(), &entries[..9]));
    for (tenant, entries) in short_lists.chain([("long".to_owned(), &entries[..])]) {
        fill(&host.store, (&tenant, "orders"), entries, HOUR).await?;
        // The first call builds the total and the index.
        host.call("once", &tenant).await?;
    }
    let (mut short, mut long) = (Vec::new(), Vec::new());
    for sample in 0..SAMPLES {
        short.push(time_of(host.call("once", &sample.to_string())).await?);
        long.push(time_of(host.call("once", "long")).await?);
    }
    print_median("at 10 entries", name, short);
    print_median("at 1,000,000 entries", name, long);
    Ok(())
}

/// The time for each call while `CLIENTS` repeat `call`, for as long as `meanwhile` takes.
async fn under_load<F: Future<Output = Result<(), HandlerError>> + Send, T>(
    call: impl Fn() -> F + Clone + Send + 'static,
    meanwhile: impl Future<Output = T>,
) -> Result<(Duration, T), HandlerError> {
    let (start, is_over, mut clients) = (Instant::now(), Arc::new(AtomicBool::new(false)), JoinSet::new());
    for _ in 0..CLIENTS {
        let (call, is_over) = (call.clone(), Arc::clone(&is_over));
        clients.spawn(async move {
            let mut count = 0;
            while !is_over.load(Relaxed) {
                call().await?;
                count += 1;
            }
            Ok::<u32, HandlerError>(count)
        });
    }
    let result = meanwhile.await;
    is_over.store(true, Relaxed);
    let count = clients.join_all().await.into_iter().sum::<Result<u32, _>>()?;
    Ok((start.elapsed() / count.max(1), result))
}

async fn load<F: Future<Output = Result<(), HandlerError>> + Send>(
    name: &str,
    host: Arc<Host<impl Store + Send + 'static>>,
    count: impl Fn() -> F + Clone + Send + 'static,
) -> Result<(), HandlerError> {
    let busy = Arc::clone(&host);
    let call = move || {
        let host = Arc::clone(&busy);
        async move { host.call("budget", "hot").await }
    };
    let quiet_calls = || async {
        let mut times = Vec::new();
        for _ in 0..SAMPLES / 4 {
            tokio::time::sleep(Duration::from_millis(5)).await;
            times.push(time_of(host.call("budget", "quiet")).await?);
        }
        Ok::<_, HandlerError>(times)
    };
    let [mut ours, mut counter, mut alone, mut beside] = [const { Vec::new() }; 4];
    for _ in 0..3 {
        let a_second = || tokio::time::sleep(Duration::from_secs(1));
        ours.push(under_load(call.clone(), a_second()).await?.0);
        counter.push(under_load(count.clone(), a_second()).await?.0);
        alone.extend(quiet_calls().await?);
        beside.extend(under_load(call.clone(), quiet_calls()).await?.1?);
    }
    print_median("of one tenant's 64 clients", name, ours);
    print_median("of 64 clients of a SQL counter", name, counter);
    print_median("of a quiet tenant, alone", name, alone);
    print_median("of a quiet tenant, beside those 64", name, beside);
    growth(name, &host).await
}

macro_rules! on_database {
    ($name:literal, $store:ty, $pool:expr) => {
        let pool = $pool;
        let table = "CREATE TABLE counter (tenant TEXT PRIMARY KEY, total BIGINT); INSERT INTO counter VALUES ('hot', 0)";
        sqlx::raw_sql(table).execute(&pool).await?;
        let host = Host::new(<$store>::open(pool.clone()).await?);
        let count = move || {
            let update = sqlx::query("UPDATE counter SET total = total + 1 WHERE tenant = 'hot' AND total + 1 <= 1000000000");
            let pool = pool.clone();
            async move { Ok(update.execute(&pool).await.map(drop)?) }
        };
        load($name, host, count).await?;
    };
}

#[tokio::main]
async fn main() -> Result<(), HandlerError> {
    let folder = tempfile::tempdir()?;
    on_database!("SQLite", SqliteStore, history::sqlite(&folder).await?);
    on_database!("PostgreSQL", PostgresStore, history::postgres().await?);
    growth("memory", &Host::new(MemoryStore::default())).await
}
