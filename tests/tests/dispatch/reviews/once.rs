//! However a pending call is approved, copied, amended or rejected, it runs at most once.

use std::sync::Barrier;
use std::thread;

use aicf_runtime::{MemoryStore, PendingCall, ReviewErrorKind, Store};
use pollster::block_on;
use serde_json::json;

use crate::bank::*;

const THREADS: usize = 32;

/// Runs `review` on each of 32 threads, each with its own stored copy of one call.
fn race<T: Send>(bank: &Bank, review: impl Fn(usize, PendingCall, &MemoryStore) -> T + Sync) -> Vec<T> {
    let (mut stored, store, start) = (json!(bank.hold(LARGE)), MemoryStore::default(), Barrier::new(THREADS));
    // The bundle's rule must stay as the stored samples know it, so the right to amend is given here.
    stored["needs"][0]["reviewers"] = json!({ "count": 1, "requester": true, "amend": ["amount"] });
    let work = |number| {
        let copy = serde_json::from_value(stored.clone()).unwrap();
        start.wait();
        review(number, copy, &store)
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|number| scope.spawn(move || work(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn resume(bank: &Bank, pending: &PendingCall, store: &MemoryStore) -> bool {
    let approval = pending.approval().unwrap();
    block_on(REGISTRY.resume(pending, &approval, &model(), now(), |id| store.spend(id)).dispatch(bank))
        .did_run()
}

fn approve(bank: &Bank, number: usize, mut copy: PendingCall, store: &MemoryStore) -> bool {
    assert!(copy.approve(&reviewer(&format!("r{number}"))).unwrap().is_some());
    resume(bank, &copy, store)
}

fn amend(bank: &Bank, number: usize, copy: &PendingCall, store: &MemoryStore) -> bool {
    let arguments = json!({ "account": "A-1", "amount": 200 + number });
    match block_on(REGISTRY.amend(copy, &reviewer("r1"), &arguments, |id| store.spend(id))) {
        Ok(amended) => resume(bank, &amended, store) && !resume(bank, &amended, store),
        Err(error) => {
            assert_eq!(error.kind(), ReviewErrorKind::NotClaimed);
            false
        }
    }
}

#[test]
fn copies_that_different_people_approve_run_once() {
    let bank = Bank::default();
    race(&bank, |number, copy, store| approve(&bank, number, copy, store));
    assert_eq!(bank.runs(), 1);
}

#[test]
fn of_many_amendments_one_runs_with_its_own_arguments() {
    let bank = Bank::default();
    let winner = race(&bank, |number, copy, store| amend(&bank, number, &copy, store))
        .iter()
        .position(|won| *won)
        .unwrap();
    assert_eq!((bank.runs(), &bank.last_run().input["amount"]), (1, &json!(200 + winner)));
}

#[test]
fn of_approvals_amendments_and_rejections_exactly_one_takes_effect() {
    for _ in 0..10 {
        let bank = Bank::default();
        let effects = race(&bank, |number, copy, store| match number % 3 {
            0 => block_on(REGISTRY.reject(&copy, &reviewer("r1"), None, |id| store.spend(id))).is_ok(),
            1 => approve(&bank, number, copy, store),
            _ => amend(&bank, number, &copy, store),
        });
        let winners: Vec<_> = (0..THREADS).filter(|number| effects[*number]).collect();
        assert_eq!(winners.len(), 1);
        assert_eq!(bank.runs(), usize::from(winners[0] % 3 != 0));
    }
}

#[test]
fn a_rejection_spends_a_call_that_was_approved() {
    let (bank, store) = (Bank::default(), MemoryStore::default());
    let mut held = bank.hold(LARGE);
    let _ = held.approve(&reviewer("r1")).unwrap();
    let outcome =
        block_on(REGISTRY.reject(&held, &reviewer("r1"), Some("Wrong account."), |id| store.spend(id)))
            .unwrap();
    assert!(outcome.model_text().contains("Wrong account."));
    assert!(!resume(&bank, &held, &store) && bank.runs() == 0);
}

#[test]
fn equal_calls_have_ids_of_their_own() {
    let (bank, store) = (Bank::default(), MemoryStore::default());
    for copy in [bank.hold(LARGE), bank.hold(LARGE)] {
        assert!(approve(&bank, 0, copy, &store));
    }
    assert_eq!(bank.runs(), 2);
}
