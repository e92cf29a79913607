//! Dispatching from many threads and tasks.

use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use aicf_runtime::{HandlerError, ReasonCode};
use pollster::block_on;
use rusqlite::Connection;

use crate::bank::*;
use crate::calls::application::transfer;

const THREADS: usize = 32;

fn spend(connection: &Connection, id: &str) -> Result<(), HandlerError> {
    connection.busy_timeout(Duration::from_secs(60))?;
    match connection.execute("INSERT OR IGNORE INTO spent VALUES (?1)", [id])? {
        1 => Ok(()),
        _ => Err(HandlerError::new("already spent")),
    }
}

#[test]
fn threads_that_resume_one_approval_against_sqlite_run_the_handler_once() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Connection::open(folder.path().join("approvals.db")).unwrap();
    open().execute_batch("CREATE TABLE spent (id PRIMARY KEY)").unwrap();
    let (bank, start) = (Bank::default(), Barrier::new(THREADS));
    let held = bank.hold(LARGE);
    let approval = held.approved();

    let resume = || {
        let connection = open();
        let claim = |id: String| async move { spend(&connection, &id) };
        start.wait();
        block_on(REGISTRY.resume(&held, &approval, &model(), now(), claim).dispatch(&bank))
    };
    let outcomes: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|_| scope.spawn(resume)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });

    assert_eq!(bank.runs(), 1);
    let too_late = outcomes.iter().filter(|outcome| {
        outcome.decision().has_reason(ReasonCode::ApprovalNotClaimed)
            && outcome.error().is_some_and(|error| error.to_string().contains("already spent"))
    });
    assert_eq!(too_late.count(), THREADS - 1);
}

#[test]
fn every_kind_of_dispatch_can_be_spawned_and_they_run_side_by_side() {
    let bank = Arc::new(Bank::default());
    let story = |bank: Arc<Bank>, meeting: Arc<tokio::sync::Barrier>| async move {
        let held = pending(call(&model(), PREPARE, LARGE).dispatch(&*bank).await);
        // No claim returns until every task is in the middle of its own dispatch.
        let claim = |_| async move {
            meeting.wait().await;
            Ok(())
        };
        let drafted = REGISTRY.resume(&held, &held.approved(), &model(), now(), claim).dispatch(&*bank).await;
        assert!(drafted.did_run());

        let approval = pending(transfer(250.0).dispatch(&*bank).await).approved();
        transfer(250.0).approval(approval, now(), granted).run(&*bank).await.unwrap()
    };

    let meeting = Arc::new(tokio::sync::Barrier::new(8));
    tokio::runtime::Builder::new_multi_thread().worker_threads(2).build().unwrap().block_on(async {
        let tasks: Vec<_> = (0..8).map(|_| tokio::spawn(story(bank.clone(), meeting.clone()))).collect();
        for task in tasks {
            assert_eq!(task.await.unwrap().receipt, "receipt-1");
        }
    });
    assert_eq!(bank.runs(), 16);
}
