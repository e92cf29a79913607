//! What the journal adds to a call, and whether the inbox slows down as ended calls pile up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

use aicf_journal::{Inbox, Journal, Page};
use aicf_runtime::{
    Allowed, Capability, Clock, Handler, HandlerError, Journaled, Options, Outcome, Provider, Registry, Route,
};
use aicf_sqlx::{PostgresStore, SqliteStore};
use history::{caller, print_median, time_of};

/// One write with a key, which waits for approval if it is of over 100 cents.
mod tools {
    include!("../../../target/generated/journal_tools.rs");
}

/// The same with no journal.
mod plain {
    include!("../../../target/generated/unjournaled_tools.rs");
}

const ENDED_CALLS: usize = 1_000_000;
const SAMPLES: usize = 400;

/// A million calls through a database take half an hour. So `REAL_CALLS` are made, and this copies their rows.
/// A copy of a call or of its key gets a series of its own, and any other copy lengthens the index that it is in.
const COPY_999_TIMES: &str = "
    INSERT INTO aicf_rows
    WITH RECURSIVE copies (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM copies WHERE number < 999)
    SELECT owner, CASE WHEN series LIKE 'call/%' OR series LIKE 'key/%' THEN series || '-' || number ELSE series END,
        at_nanos + number, seq, attempt, value
    FROM aicf_rows CROSS JOIN copies";
const REAL_CALLS: usize = ENDED_CALLS / 1000;

struct Host {
    journal: Journal,
    orders: AtomicU64,
}

impl Clock for Host {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

impl Journaled<tools::Bundle> for Host {
    const NAMESPACE: &'static str = "bench";
    type Journal = Journal;

    fn journal(&self) -> &Journal {
        &self.journal
    }
}

impl<C: Capability<Output: Default>> Handler<C> for Host {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        Ok(C::Output::default())
    }
}

impl Host {
    fn new(journal: Journal) -> Self {
        Self { journal, orders: 0.into() }
    }

    async fn call(&self, registry: Registry<impl Route<Self>>, cents: u32) -> Outcome {
        let arguments = format!(r#"{{"order_id":"{}","cents":{cents}}}"#, self.orders.fetch_add(1, Relaxed));
        let toolset = registry.toolset_with(
            Provider::Mcp,
            &caller("t1"),
            Options { include_restricted: true, ..Options::default() },
        );
        toolset.call("aicf_bench_call_pay", &arguments).dispatch(self).await
    }

    async fn run(&self, registry: Registry<impl Route<Self>>) -> Result<(), HandlerError> {
        let outcome = self.call(registry, 25).await;
        if outcome.did_run() { Ok(()) } else { Err(format!("{outcome} {:?}", outcome.error()).into()) }
    }

    async fn hold(&self) -> Result<String, HandlerError> {
        let Outcome::Pending(call) = self.call(tools::REGISTRY, 500).await else {
            return Err("it was not held".into());
        };
        Ok(call.id().to_owned())
    }

    async fn end_calls(&self, count: usize) -> Result<(), HandlerError> {
        for _ in 0..count {
            self.run(tools::REGISTRY).await?;
        }
        Ok(())
    }

    async fn time_listing(&self) -> Result<Duration, HandlerError> {
        let (inbox, reviewer) = (Inbox::new(&tools::REGISTRY, self), caller("t1"));
        time_of(async { Ok(inbox.list_for(&reviewer, Page::default()).await.map(drop)?) }).await
    }

    async fn time_taking(&self) -> Result<Duration, HandlerError> {
        let (inbox, reviewer) = (Inbox::new(&tools::REGISTRY, self), caller("t1"));
        inbox.approve(&self.hold().await?, &reviewer).await?;
        let start = Instant::now();
        let ready = inbox.next_approved().await?.ok_or("no call was taken")?;
        let time = start.elapsed();
        drop(ready.run(&reviewer).await);
        Ok(time)
    }
}

/// The two journals take turns, so that a change in the machine's speed meets both alike.
async fn compare(
    (case, store): (&str, &str),
    [empty, full]: [&Host; 2],
    time: impl AsyncFn(&Host) -> Result<Duration, HandlerError>,
) -> Result<(), HandlerError> {
    let (mut of_empty, mut of_full) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES {
        of_empty.push(time(empty).await?);
        of_full.push(time(full).await?);
    }
    print_median(&format!("{case}, beside no ended call"), store, of_empty);
    print_median(&format!("{case}, beside 1,000,000"), store, of_full);
    Ok(())
}

async fn measure(store: &str, empty: Host, full: Host) -> Result<(), HandlerError> {
    let hosts = [&empty, &full];
    for host in hosts.repeat(20) {
        host.hold().await?;
    }
    compare(("listing 20 waiting calls", store), hosts, Host::time_listing).await?;
    compare(("taking a call", store), hosts, Host::time_taking).await?;
    compare(("a write", store), hosts, async |host| time_of(host.run(tools::REGISTRY)).await).await
}

macro_rules! on_database {
    ($name:literal, $store:ty, $empty_pool:expr, $full_pool:expr) => {
        let (empty_pool, full_pool) = ($empty_pool, $full_pool);
        let empty = Host::new(Journal::new(<$store>::open(empty_pool).await?));
        let full = Host::new(Journal::new(<$store>::open(full_pool.clone()).await?));
        full.end_calls(REAL_CALLS).await?;
        sqlx::raw_sql(COPY_999_TIMES).execute(&full_pool).await?;
        measure($name, empty, full).await?;
    };
}

#[tokio::main]
async fn main() -> Result<(), HandlerError> {
    let [empty, full] = [Journal::default(), Journal::default()].map(Host::new);
    let mut unjournaled = Vec::new();
    for _ in 0..SAMPLES {
        unjournaled.push(time_of(empty.run(plain::REGISTRY)).await?);
    }
    print_median("a write with no journal", "memory", unjournaled);
    full.end_calls(ENDED_CALLS).await?;
    measure("memory", empty, full).await?;

    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    on_database!(
        "SQLite",
        SqliteStore,
        history::sqlite(&folders[0]).await?,
        history::sqlite(&folders[1]).await?
    );
    drop(folders);

    let pool = history::postgres().await?;
    sqlx::raw_sql("CREATE DATABASE empty").execute(&pool).await?;
    let other_database = pool.connect_options().as_ref().clone().database("empty");
    on_database!(
        "PostgreSQL",
        PostgresStore,
        pool.options().clone().connect_with(other_database).await?,
        pool
    );
    Ok(())
}
