//! What the journal adds to a call, and whether the inbox slows down as ended calls pile up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Instant, SystemTime};

use aicf_journal::{Inbox, Journal, Page};
use aicf_runtime::{
    Allowed, Capability, Clock, Handler, HandlerError, Journaled, Options, Outcome, Provider, Registry, Route,
};
use aicf_sqlx::{PostgresStore, SqliteStore};
use history::{caller, print_median, time_of};
use tokio::task::JoinSet;

/// One write with a key, which waits for approval if it is of over 100 cents.
mod tools {
    include!("../../../target/generated/journal_tools.rs");
}

/// The same with no journal.
mod plain {
    include!("../../../target/generated/unjournaled_tools.rs");
}

const ENDED_CALLS: usize = 1_000_000;
const CLIENTS: usize = 200;
const SAMPLES: usize = 400;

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
}

async fn sample(store: &str, beside: &str, host: &Host) -> Result<(), HandlerError> {
    let (inbox, reviewer) = (Inbox::new(&tools::REGISTRY, host), caller("t1"));
    let [mut listing, mut taking, mut journaled, mut unjournaled] = [const { Vec::new() }; 4];
    for _ in 0..SAMPLES {
        let list = async { Ok(inbox.list_for(&reviewer, Page::default()).await.map(drop)?) };
        listing.push(time_of(list).await?);
    }
    for _ in 0..SAMPLES {
        inbox.approve(&host.hold().await?, &reviewer).await?;
        let start = Instant::now();
        let ready = inbox.next_approved().await?.ok_or("no call was taken")?;
        taking.push(start.elapsed());
        drop(ready.run(&reviewer).await);
    }
    for _ in 0..SAMPLES {
        journaled.push(time_of(host.run(tools::REGISTRY)).await?);
        unjournaled.push(time_of(host.run(plain::REGISTRY)).await?);
    }
    print_median(&format!("listing 20 waiting calls, beside {beside}"), store, listing);
    print_median(&format!("taking a call, beside {beside}"), store, taking);
    print_median(&format!("a write, beside {beside}"), store, journaled);
    print_median("a write with no journal", store, unjournaled);
    Ok(())
}

async fn measure(store: &str, journal: Journal) -> Result<(), HandlerError> {
    let host = Arc::new(Host { journal, orders: 0.into() });
    for _ in 0..20 {
        host.hold().await?;
    }
    sample(store, "no ended call", &host).await?;
    let mut clients = JoinSet::new();
    for _ in 0..CLIENTS {
        let host = Arc::clone(&host);
        clients.spawn(async move {
            for _ in 0..ENDED_CALLS / CLIENTS {
                host.run(tools::REGISTRY).await?;
            }
            Ok::<(), HandlerError>(())
        });
    }
    clients.join_all().await.into_iter().collect::<Result<(), _>>()?;
    sample(store, "1,000,000", &host).await
}

#[tokio::main]
async fn main() -> Result<(), HandlerError> {
    let folder = tempfile::tempdir()?;
    measure("SQLite", Journal::new(SqliteStore::open(history::sqlite(&folder).await?).await?)).await?;
    drop(folder);
    measure("PostgreSQL", Journal::new(PostgresStore::open(history::postgres().await?).await?)).await?;
    measure("memory", Journal::default()).await
}
