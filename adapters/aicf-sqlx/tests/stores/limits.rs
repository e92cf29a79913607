//! Limits under racing calls.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock, Weak};
use std::time::SystemTime;

use aicf_runtime::store::{Access, Decide, ListId};
use aicf_runtime::{HandlerError, Outcome, ReasonCode, Store};
use serde_json::json;

use crate::till::{FAILS, FAILS_WITHOUT_EFFECT, NEVER_ENDS, PANICS, Till, at_hour, context, tools};

pub async fn of_100_racing_calls_3_run(store: impl Store + Send + 'static) {
    let till = Till::new(store);
    till.race((0..100).map(|user| (context(&user.to_string(), "c1"), 1))).await;
    assert_eq!(till.runs.load(SeqCst), 3);
}

pub async fn a_budget_is_never_overspent_and_frees_up_with_time(store: impl Store + Send + 'static) {
    let till = Till::new(store);
    for (hour, cents_paid) in [(0, 990), (23, 990), (24, 1980)] {
        till.hours.store(hour, SeqCst);
        till.race((0..100).map(|number| (context(&number.to_string(), &format!("{hour}.{number}")), 30)))
            .await;
        assert_eq!(till.cents_paid.load(SeqCst), cents_paid, "at hour {hour}");
    }
}

/// Each call locks a conversation, a user and the tenant, and they share those in every combination.
pub async fn calls_in_crossing_scopes_all_end(store: impl Store + Send + 'static) {
    let till = Till::new(store);
    till.race((0..200).map(|number| (context(&(number % 7).to_string(), &(number % 50).to_string()), 1)))
        .await;
    assert_eq!(till.runs.load(SeqCst), 150);
}

pub async fn a_failed_claim_lets_nothing_run_and_leaves_nothing(store: impl Store + Send + 'static) {
    let (till, context) = (Till::new(store), context("u1", "c1"));
    let Outcome::Pending(mut pending) = till.call(&context, json!({ "cents": 1, "review": true })).await
    else {
        panic!("not pending")
    };
    let approval = pending.approve(&context).unwrap().unwrap();
    let failing = |_| async { Err(HandlerError::new("unreachable")) };
    let outcome =
        tools::REGISTRY.resume(&pending, &approval, &context, at_hour(0), failing).dispatch(&*till).await;
    assert!(outcome.decision().has_reason(ReasonCode::ApprovalNotClaimed), "{outcome}");
    assert_eq!(till.runs.load(SeqCst), 0);

    // The first of these runs. Each later one takes back its own entry, and not the first's.
    for _ in 0..5 {
        let _ = tools::REGISTRY
            .resume(&pending, &approval, &context, at_hour(0), |id| till.store.spend(id))
            .dispatch(&*till)
            .await;
    }
    assert_eq!(till.runs.load(SeqCst), 1);
    till.race((0..10).map(|_| (context.clone(), 1))).await;
    assert_eq!(till.runs.load(SeqCst), 3);
}

pub async fn entries_stay_after_a_failure_unless_it_had_no_effect(store: impl Store + Send + 'static) {
    let (till, context) = (Till::new(store), context("u1", "c1"));
    for cents in [FAILS_WITHOUT_EFFECT; 5].into_iter().chain([FAILS, PANICS]) {
        assert!(matches!(till.pay(&context, cents).await, Outcome::Failed(_)));
    }
    let dropped = till.start(&context, NEVER_ENDS).await;
    dropped.abort();
    assert!(dropped.await.unwrap_err().is_cancelled());
    assert_eq!(till.pay(&context, 1).await.decision().deciding_rules(), ["three"]);
}

pub async fn a_later_call_reads_the_after_entries(store: impl Store + Send + 'static) {
    let (till, context) = (Till::new(store), context("u1", "c1"));
    assert!(till.pay(&context, 18).await.did_run());
    assert_eq!(till.pay(&context, 1).await.decision().deciding_rules(), ["closed"]);
}

/// Lets no transaction begin before hour 48, however early its call arrived.
struct Stalled<S> {
    store: S,
    till: OnceLock<Weak<Till<Self>>>,
}

impl<S: Store + Send> Store for Stalled<S> {
    async fn transact(
        &self,
        now: SystemTime,
        lists: &[Access<'_>],
        decide: Decide<'_>,
    ) -> Result<(), HandlerError> {
        self.till.get().and_then(Weak::upgrade).unwrap().hours.store(48, SeqCst);
        self.store.transact(now, lists, decide).await
    }

    async fn release(&self, lists: &[ListId<'_>], attempt: u64) -> Result<(), HandlerError> {
        self.store.release(lists, attempt).await
    }

    async fn spend(&self, id: String) -> Result<(), HandlerError> {
        self.store.spend(id).await
    }

    async fn forget_conversation(
        &self,
        namespace: &str,
        tenant: Option<&str>,
        id: &str,
    ) -> Result<(), HandlerError> {
        self.store.forget_conversation(namespace, tenant, id).await
    }
}

pub async fn calls_that_queued_in_different_windows_share_one_budget(store: impl Store + Send + 'static) {
    let till = Till::new(Stalled { store, till: OnceLock::new() });
    till.store.till.set(Arc::downgrade(&till)).unwrap();
    for arrival in [0, 24, 48] {
        till.hours.store(arrival, SeqCst);
        let _ = till.pay(&context("u1", &arrival.to_string()), 1000).await;
    }
    assert_eq!(till.cents_paid.load(SeqCst), 1000);
}
