//! A host that counts its handler's runs.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI64, AtomicU64};
use std::time::{Duration, SystemTime};

use aicf_runtime::{
    Allowed, AutonomyTier, Clock, Context, Handler, HandlerError, History, Outcome, Provider, Store,
};
use serde_json::{Value, json};
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tools::till::cash::pay;

pub mod tools {
    aicf_macros::aicf!("tests/bundle");
}

/// Amounts that make the handler end in another way.
pub const FAILS: i64 = 13;
pub const FAILS_WITHOUT_EFFECT: i64 = 14;
pub const NEVER_ENDS: i64 = 15;
pub const PANICS: i64 = 16;
pub const WAITS: i64 = 17;

pub struct Till<S> {
    pub store: S,
    pub runs: AtomicI64,
    pub cents_paid: AtomicI64,
    pub hours: AtomicU64,
    /// What a handler that `WAITS` waits for.
    pub go_on: Notify,
}

pub fn at_hour(hours: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000 + 3600 * hours)
}

pub fn context(user: &str, conversation: &str) -> Context {
    Context::new(AutonomyTier::A2).tenant("t1").user(user).conversation(conversation).permissions(["pay"])
}

impl<S: Store + Send + 'static> Till<S> {
    pub fn new(store: S) -> Arc<Self> {
        Arc::new(Self { store, runs: 0.into(), cents_paid: 0.into(), hours: 0.into(), go_on: Notify::new() })
    }

    pub async fn call(&self, context: &Context, arguments: Value) -> Outcome {
        tools::REGISTRY
            .toolset(Provider::Mcp, context)
            .call("aicf_till_cash_pay", &arguments)
            .dispatch(self)
            .await
    }

    pub async fn pay(&self, context: &Context, cents: i64) -> Outcome {
        self.call(context, json!({ "cents": cents })).await
    }

    /// Starts a call, and waits until its handler runs.
    pub async fn start(self: &Arc<Self>, context: &Context, cents: i64) -> JoinHandle<Outcome> {
        let (till, context) = (Arc::clone(self), context.clone());
        let runs_before = self.runs.load(SeqCst);
        let task = tokio::spawn(async move { till.pay(&context, cents).await });
        while self.runs.load(SeqCst) == runs_before {
            assert!(!task.is_finished(), "the handler never ran");
            tokio::task::yield_now().await;
        }
        task
    }

    /// Makes all the calls at once. None may find the store unavailable.
    pub async fn race(self: &Arc<Self>, calls: impl Iterator<Item = (Context, i64)>) {
        let spawn = |(context, cents)| {
            let till = Arc::clone(self);
            tokio::spawn(async move { till.pay(&context, cents).await })
        };
        for task in calls.map(spawn).collect::<Vec<_>>() {
            let outcome = task.await.unwrap();
            assert!(outcome.error().is_none(), "{:?}", outcome.error().map(ToString::to_string));
        }
    }
}

impl<S: Store> Clock for Till<S> {
    fn now(&self) -> SystemTime {
        at_hour(self.hours.load(SeqCst))
    }
}

impl<S: Store> History<tools::Bundle> for Till<S> {
    const NAMESPACE: &'static str = "till";

    fn store(&self) -> &impl Store {
        &self.store
    }
}

impl<S: Store> Handler<pay::Capability> for Till<S> {
    async fn handle(&self, call: Allowed<pay::Capability>) -> Result<pay::Output, HandlerError> {
        self.runs.fetch_add(1, SeqCst);
        self.cents_paid.fetch_add(call.input().cents, SeqCst);
        match call.input().cents {
            FAILS => Err(HandlerError::new("jammed")),
            FAILS_WITHOUT_EFFECT => Err(HandlerError::new("closed").without_effect()),
            NEVER_ENDS => {
                println!("\nstuck");
                std::future::pending().await
            }
            PANICS => panic!("the drawer fell out"),
            WAITS => {
                self.go_on.notified().await;
                Ok(pay::Output::default())
            }
            _ => Ok(pay::Output::default()),
        }
    }
}
