//! A host with a journal, which counts its handler's runs.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use aicf_journal::{Inbox, Journal};
use aicf_runtime::{
    Allowed, AutonomyTier, Clock, Context, Handler, HandlerError, Journaled, Options, Outcome, Provider,
};
use serde_json::json;
use tokio::sync::Notify;
use tools::shop::order::pay;

pub mod tools {
    aicf_macros::aicf!("tests/journaled");
}

/// How the handler ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Completes,
    Fails,
    FailsWithoutEffect,
    Panics,
    /// Its future is dropped, as if its process had died.
    Vanishes,
}

pub struct Shop {
    journal: Journal,
    pub minutes: AtomicU64,
    pub runs: AtomicUsize,
    pub end: Mutex<End>,
    vanished: Notify,
    on_run: Box<dyn Fn() + Send + Sync>,
}

pub fn at_minute(minutes: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 + 60 * minutes)
}

pub fn person(user: &str) -> Context {
    Context::new(AutonomyTier::A2).tenant("t1").user(user).conversation("c1").permissions(["pay", "review"])
}

/// The outcome in one word: its kind, or for a denial its first reason.
pub fn word(outcome: Option<&Outcome>) -> &'static str {
    match outcome {
        None => "vanished",
        Some(Outcome::Completed(_)) => "completed",
        Some(Outcome::Pending(_)) => "pending",
        Some(Outcome::Failed(_)) => "failed",
        Some(other) => other.decision().reasons().next().unwrap().code().as_str(),
    }
}

impl Shop {
    pub fn new(journal: Journal, on_run: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        let (end, on_run) = (Mutex::new(End::Completes), Box::new(on_run));
        Arc::new(Self { journal, minutes: 0.into(), runs: 0.into(), end, vanished: Notify::new(), on_run })
    }

    pub fn inbox(&self) -> Inbox<'_> {
        Inbox::new(&tools::REGISTRY, self)
    }

    pub async fn pay(&self, user: &str, order: u32, cents: u32) -> Outcome {
        let options = Options { include_restricted: true, ..Options::default() };
        let toolset = tools::REGISTRY.toolset_with(Provider::Mcp, &person(user), options);
        toolset.call("aicf_shop_order_pay", &json!({ "order": order, "cents": cents })).dispatch(self).await
    }

    pub async fn hold(&self, order: u32, cents: u32) -> String {
        let outcome = self.pay("u1", order, cents).await;
        let Outcome::Pending(pending) = outcome else { panic!("{outcome}") };
        pending.id().to_owned()
    }

    /// The outcome of `call`, or `None` if its handler vanishes.
    pub async fn unless_it_vanishes(&self, call: impl Future<Output = Outcome>) -> Option<Outcome> {
        tokio::select! {
            outcome = call => Some(outcome),
            () = self.vanished.notified() => None,
        }
    }

    /// Runs every approved call.
    pub async fn work(&self) {
        let inbox = self.inbox();
        while let Some(ready) = inbox.next_approved().await.unwrap() {
            let context = person(ready.requester().user_id.as_deref().unwrap());
            let _ = ready.run(&context).await;
        }
    }
}

impl Clock for Shop {
    fn now(&self) -> SystemTime {
        at_minute(self.minutes.load(SeqCst))
    }
}

impl Journaled<tools::Bundle> for Shop {
    const NAMESPACE: &'static str = "shop";
    type Journal = Journal;

    fn journal(&self) -> &Journal {
        &self.journal
    }
}

impl Handler<pay::Capability> for Shop {
    async fn handle(&self, _: Allowed<pay::Capability>) -> Result<pay::Output, HandlerError> {
        self.runs.fetch_add(1, SeqCst);
        (self.on_run)();
        let end = *self.end.lock().unwrap();
        match end {
            End::Completes => Ok(pay::Output::default()),
            End::Fails => Err(HandlerError::new("timed out")),
            End::FailsWithoutEffect => Err(HandlerError::new("closed").without_effect()),
            End::Panics => std::panic::resume_unwind(Box::new("crashed")),
            End::Vanishes => {
                self.vanished.notify_one();
                std::future::pending().await
            }
        }
    }
}
