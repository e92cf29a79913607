//! `kill -9` at each step from dispatching a call to storing its result.

use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::SeqCst;

use aicf_journal::{Journal, Page};
use aicf_runtime::__private::engine::BoxFuture;
use aicf_runtime::__private::storage::{self, Changes, Read, Session, Storage, Upkeep};
use aicf_runtime::{HandlerError, Outcome};

use super::shop::{Shop, person, word};
use crate::databases::Database;
use crate::processes::start;

static STEPS_LEFT: AtomicIsize = AtomicIsize::new(0);

/// Stops the process for good at the chosen step, for the test to kill.
fn step() {
    if STEPS_LEFT.fetch_sub(1, SeqCst) == 0 {
        println!("\nstuck");
        loop {
            std::thread::park();
        }
    }
}

/// Takes a step before and after each commit that changes something.
struct Stepping<S>(S);

impl<S: Storage> Storage for Stepping<S> {
    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
    ) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>> {
        Box::pin(async { Ok(Box::new(Stepping(self.0.begin(locks).await?)) as _) })
    }

    fn upkeep(&self) -> &Upkeep {
        self.0.upkeep()
    }
}

impl<'a> Session<'a> for Stepping<Box<dyn Session<'a> + 'a>> {
    fn read<'s>(&'s mut self, read: Read<'s>) -> BoxFuture<'s, Result<storage::Page, HandlerError>> {
        self.0.read(read)
    }

    fn commit(self: Box<Self>, changes: Changes) -> BoxFuture<'a, Result<(), HandlerError>> {
        let step = if changes.is_empty() { || {} } else { step };
        Box::pin(async move {
            step();
            let committed = self.0.commit(changes).await;
            step();
            committed
        })
    }

    fn now(&self) -> Option<i64> {
        self.0.now()
    }
}

/// The model makes its call, a reviewer approves it for one cent less if it waits, and a worker runs it.
async fn see_through(shop: &Shop, order: u32, cents: u32) {
    if let Outcome::Pending(call) = shop.pay("u1", order, cents).await
        && call.approval().is_none()
    {
        let amended = serde_json::json!({ "order": order, "cents": cents - 1 });
        shop.inbox().amend(call.id(), &person("reviewer"), &amended).await.unwrap();
    }
    shop.work().await;
}

/// What the doomed process does.
pub async fn work(store: impl Storage + Send + 'static, cents: u32, last_step: u32) {
    STEPS_LEFT.store(last_step as isize, SeqCst);
    let shop = Shop::new(Journal::new(Stepping(store)), || {
        step();
        println!("\npaid");
        step();
    });
    see_through(&shop, cents * 1000 + last_step, cents).await;
}

pub async fn after_a_kill_at_any_step_a_call_runs_once_or_is_unknown(database: impl Database) {
    let shop = Shop::new(Journal::new(database.open().await), || {});
    // Past the lease of any call that the other process has started.
    shop.minutes.store(20, SeqCst);
    let (inbox, mut paid_cents, mut settled) = (shop.inbox(), 0, [0, 0]);
    for (cents, least_steps) in [(1, 6), (102, 12)] {
        for last_step in 0.. {
            let mut worker = start(&database.address(), &format!("journal crash {cents} {last_step}"));
            let mut lines = BufReader::new(worker.stdout.take().unwrap()).lines().map(Result::unwrap);
            let mut runs = 0;
            let is_stuck = lines.any(|line| {
                runs += usize::from(line == "paid");
                line == "stuck"
            });
            worker.kill().unwrap();
            worker.wait().unwrap();

            shop.runs.store(runs, SeqCst);
            let order = cents * 1000 + last_step;
            see_through(&shop, order, cents).await;
            for call in inbox.unknown(Page::default()).await.unwrap() {
                assert_eq!(shop.runs.load(SeqCst), runs, "an unknown call ran again");
                inbox.settle(call.id(), &person("operator"), runs == 1).await.unwrap();
                settled[runs] += 1;
                see_through(&shop, order, cents).await;
            }
            assert_eq!(shop.runs.load(SeqCst), 1, "{cents} cents, step {last_step}");
            paid_cents += if cents > 100 { cents - 1 } else { cents };
            if !is_stuck {
                assert!(last_step >= least_steps, "{last_step}");
                break;
            }
        }
    }
    assert!(settled.iter().all(|count| *count > 0), "{settled:?}");
    // Each call counts against the budget exactly once.
    assert_eq!(word(Some(&shop.pay("u1", 1, 5001 - paid_cents).await)), "deny_rule_matched");
    assert_eq!(word(Some(&shop.pay("u1", 1, 5000 - paid_cents).await)), "pending");
}

pub async fn a_result_that_could_not_be_stored_is_stored_when_the_database_is_back(database: impl Database) {
    let (started, go_on) = (Arc::new(std::sync::Barrier::new(2)), Arc::new(std::sync::Barrier::new(2)));
    let barriers = [started.clone(), go_on.clone()];
    let store = database.try_open(crate::processes::IMPATIENT).await.unwrap();
    let shop = Shop::new(Journal::new(store), move || barriers.iter().for_each(|barrier| _ = barrier.wait()));
    let payer = shop.clone();
    let call = tokio::spawn(async move { payer.pay("u1", 1, 50).await });
    started.wait();
    let while_away = async {
        go_on.wait();
        assert_eq!(word(Some(&call.await.unwrap())), "completed");
        assert_eq!(word(Some(&shop.pay("u1", 2, 50).await)), "journal_unavailable");
        assert_eq!(word(Some(&shop.pay("u1", 3, 500).await)), "journal_unavailable");
    };
    database.while_away(while_away).await;

    shop.minutes.store(20, SeqCst);
    // The pool may first hand out connections that the server has dropped.
    while shop.inbox().list_for(&person("reviewer"), Page::default()).await.is_err() {}
    assert!(shop.inbox().unknown(Page::default()).await.unwrap().is_empty());
    assert_eq!(word(Some(&shop.pay("u1", 1, 50).await)), "already_completed");
    assert!(shop.inbox().list_for(&person("reviewer"), Page::default()).await.unwrap().is_empty());
}
