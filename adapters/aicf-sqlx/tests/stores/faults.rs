//! What goes wrong under load, and with the settings that real servers have.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use aicf_runtime::store::{ListId, Scope};
use aicf_runtime::{HandlerError, Outcome, ReasonCode, Store};
use serde_json::json;

use crate::contract::{LIST, add, read};
use crate::databases::Database;
use crate::processes::{IMPATIENT, await_line, start};
use crate::till::{FAILS_WITHOUT_EFFECT, Till, at_hour, context, tools};

pub const PAID: ListId<'_> =
    ListId { namespace: "till", tenant: "t1", scope: Scope::Tenant, owner: "t1", name: "paid" };

/// Resumes a call for the whole budget while another process jams the store, so that its claim and its release fail.
async fn strand<S: Store + Send + 'static>(
    database: &impl Database,
    till: &Till<S>,
) -> aicf_runtime::PendingCall {
    let context = context("u1", "c1");
    let Outcome::Pending(mut pending) = till.call(&context, json!({ "cents": 1000, "review": true })).await
    else {
        panic!("not pending")
    };
    let approval = pending.approve(&context).unwrap().unwrap();
    let (address, jam) = (database.address(), Mutex::new(None));
    let claim = |_| async {
        let mut worker = start(&address, "hang in the transaction");
        await_line(&mut worker, "stuck");
        *jam.lock().unwrap() = Some(worker);
        Err(HandlerError::new("the pool is full"))
    };
    let outcome =
        tools::REGISTRY.resume(&pending, &approval, &context, at_hour(0), claim).dispatch(till).await;
    assert!(outcome.decision().has_reason(ReasonCode::ApprovalNotClaimed), "{outcome}");
    let mut worker = jam.into_inner().unwrap().unwrap();
    worker.kill().unwrap();
    worker.wait().unwrap();
    assert_eq!(read(&database.open().await, PAID, None).await, ["1000"]);
    pending
}

pub async fn an_approved_call_that_never_started_resumes_in_another_process(database: impl Database) {
    let pending = strand(&database, &Till::new(database.try_open(IMPATIENT).await.unwrap())).await;
    let (other, context) = (Till::new(database.open().await), context("u1", "c1"));
    let approval = pending.approval().unwrap();
    for should_run in [true, false] {
        let resumed =
            tools::REGISTRY.resume(&pending, &approval, &context, at_hour(0), |id| other.store.spend(id));
        assert_eq!(resumed.dispatch(&*other).await.did_run(), should_run);
        assert_eq!(read(&other.store, PAID, None).await, ["1000"]);
    }
}

pub async fn a_release_that_failed_is_reported_and_made_by_a_later_call<D: Database>(database: D) {
    let till = Till::new(database.try_open(IMPATIENT).await.unwrap());
    let reports = D::reports_of(&till.store);
    strand(&database, &till).await;
    assert!(reports.lock().unwrap()[0].starts_with("a release failed"));
    assert!(till.pay(&context("u2", "c2"), 1000).await.did_run());
}

pub async fn dropped_calls_leave_nothing_and_fail_no_other(database: impl Database) {
    let till = Till::new(database.open().await);
    let call = |number: u64| {
        let till = Arc::clone(&till);
        tokio::spawn(async move {
            let context = context("u1", &number.to_string());
            // Half of the calls are dropped, each after another number of polls.
            let (mut polls, mut call) = (0, std::pin::pin!(till.pay(&context, 1)));
            std::future::poll_fn(|waker| {
                polls += 1;
                if number.is_multiple_of(2) && polls > number / 2 % 12 {
                    None.into()
                } else {
                    call.as_mut().poll(waker).map(Some)
                }
            })
            .await
        })
    };
    let mut dropped = 0;
    for task in (0..300).map(call).collect::<Vec<_>>() {
        match task.await.unwrap() {
            Some(outcome) => assert!(outcome.did_run(), "{outcome}: {:?}", outcome.error()),
            None => dropped += 1,
        }
    }
    assert!(dropped > 20, "{dropped}");
    assert!(till.pay(&context("u1", "last"), 1).await.did_run());
    assert_eq!(read(&database.open().await, PAID, None).await.len() as i64, till.runs.load(SeqCst));
}

pub async fn racing_releases_are_all_made(database: impl Database) {
    let tills = [Till::new(database.open().await), Till::new(database.open().await)];
    let call = |number: usize| {
        let till = Arc::clone(&tills[number % 2]);
        tokio::spawn(async move { till.pay(&context("u1", &number.to_string()), FAILS_WITHOUT_EFFECT).await })
    };
    for task in (0..60).map(call).collect::<Vec<_>>() {
        assert!(task.await.unwrap().did_run());
    }
    assert_eq!(read(&database.open().await, PAID, None).await, [""; 0]);
}

pub async fn a_clock_that_is_a_year_ahead_deletes_nothing<D: Database>(database: D) {
    let (list, now) = (ListId { scope: Scope::User, ..LIST }, SystemTime::now());
    add(&database.open().await, list, now, 1, &["1"]).await;
    let (ahead, next_year) = (database.open().await, now + Duration::from_secs(365 * 86_400));
    add(&ahead, ListId { owner: "other", ..list }, next_year, 2, &["2"]).await;
    assert_eq!(D::delete_expired(&ahead, next_year).await, 0);
    assert_eq!(read(&ahead, list, None).await, ["1"]);
}

pub async fn a_sweep_that_fails_is_reported<D: Database>(database: D) {
    let store = database.open().await;
    database.execute("INSERT INTO aicf_rows VALUES ('due', 'lists', 0, 0, 0, 'broken')").await;
    let reports = D::reports_of(&store);
    assert!(Till::new(store).pay(&context("u1", "c1"), 1).await.did_run());
    assert!(reports.lock().unwrap()[0].starts_with("deleting expired entries failed"));
}
