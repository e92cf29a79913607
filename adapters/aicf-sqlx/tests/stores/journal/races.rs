//! Several processes on one journal.

use std::io::Write;
use std::sync::atomic::Ordering::SeqCst;

use aicf_journal::{Journal, Page};
use aicf_runtime::__private::storage::Storage;

use super::shop::{Shop, person};
use crate::databases::Database;
use crate::processes::{await_line, start};

/// What another process does. `task` has its verb, and the process's number.
pub async fn work(store: impl Storage + Send + 'static, verb: &str, number: &str) {
    let shop = Shop::new(Journal::new(store), || {});
    let waiting = shop.inbox().list_for(&person("reviewer"), Page::default()).await.unwrap();
    println!("\nready");
    std::io::stdin().read_line(&mut String::new()).unwrap();
    let mut tasks = tokio::task::JoinSet::new();
    for task in 0..if verb == "pay" { 25 } else { 2 } {
        let (shop, waiting, reviewer) = (shop.clone(), waiting.clone(), person(&format!("r{number}-{task}")));
        let pays = verb == "pay";
        tasks.spawn(async move {
            if pays {
                assert!(shop.pay("u1", 1, 50).await.error().is_none());
            }
            for call in waiting {
                shop.inbox().approve(&call.review_id(), &reviewer).await.unwrap();
                shop.work().await;
            }
        });
    }
    tasks.join_all().await;
    println!("\nran {}", shop.runs.load(SeqCst));
}

fn runs_of_4_processes(database: &impl Database, verb: &str) -> usize {
    let mut workers: Vec<_> =
        (0..4).map(|number| start(&database.address(), &format!("journal {verb} {number}"))).collect();
    workers.iter_mut().for_each(|worker| drop(await_line(worker, "ready")));
    workers.iter_mut().for_each(|worker| writeln!(worker.stdin.as_mut().unwrap()).unwrap());
    let runs = workers.iter_mut().map(|worker| await_line(worker, "ran ").parse::<usize>().unwrap()).sum();
    assert!(workers.iter_mut().all(|worker| worker.wait().unwrap().success()));
    runs
}

pub async fn of_100_racing_calls_with_one_key_1_runs(database: impl Database) {
    database.open().await;
    assert_eq!(runs_of_4_processes(&database, "pay"), 1);
}

/// Each call needs all eight reviewers, so one lost review would leave it waiting.
pub async fn racing_reviews_are_all_counted_and_racing_workers_run_each_call_once(database: impl Database) {
    let shop = Shop::new(Journal::new(database.open().await), || {});
    for order in 0..4 {
        shop.hold(order, 1200).await;
    }
    assert_eq!(runs_of_4_processes(&database, "review"), 4);
    let news = shop.inbox().news(&person("u1")).await.unwrap();
    assert_eq!(news.iter().filter(|outcome| outcome.did_run()).count(), 4);
}
