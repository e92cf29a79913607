//! Limits under racing calls.

use std::sync::atomic::Ordering::SeqCst;

use aicf_runtime::{HandlerError, Outcome, ReasonCode, Store};
use serde_json::json;

use crate::till::{FAILS, FAILS_WITHOUT_EFFECT, Till, at_hour, context, tools};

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
    for cents in [FAILS_WITHOUT_EFFECT; 5].into_iter().chain([FAILS; 3]) {
        assert!(matches!(till.pay(&context, cents).await, Outcome::Failed(_)));
    }
    assert_eq!(till.pay(&context, 1).await.decision().deciding_rules(), ["three"]);
}
