//! Runs calls through the gate (the runtime's real checks), with stand-ins for what a host supplies: the
//! clock, the history store, the facts and the handler.

use std::collections::HashSet;
use std::future::{pending, ready};
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Poll, Waker};
use std::time::SystemTime;

use aicf_codegen::__private::manifest::scenario::HandlerEnd;
use aicf_core::json::Json;
use aicf_journal::{Inbox, Journal};
use aicf_runtime::__private::engine::{Books, HostParts, Job, Output, PresentedApproval, Services, pass};
use aicf_runtime::{
    Approval, Catalog, Claim, Clock, Context, Decision, Event, HandlerError, MemoryStore, Options, Outcome,
    Provider, Toolset,
};

use crate::Bundle;
use crate::decision_request::{facts_of, owned};

const NAMESPACE: &str = "scenario";

/// What the host does in one call.
#[derive(Clone, Copy, Default)]
pub struct Script<'s> {
    pub facts: Option<Json<'s>>,
    pub output: Option<Json<'s>>,
    pub handler: Option<HandlerEnd>,
}

pub enum Run {
    Ended(Outcome),
    /// The handler has started on this decision, and does not end.
    Running(Arc<Decision<'static>>),
}

pub struct Stage {
    /// A catalog of its own, since a catalog has only one observer.
    pub catalog: Catalog,
    provider: Provider,
    pub now: SystemTime,
    store: MemoryStore,
    /// If there is one, it keeps history in place of `store`.
    pub journal: Option<Journal>,
    /// The decision of the last call whose handler started.
    started: Mutex<Option<Arc<Decision<'static>>>>,
    spent: Mutex<HashSet<String>>,
    last_event: Arc<Mutex<Option<Event>>>,
}

impl Clock for Stage {
    fn now(&self) -> SystemTime {
        self.now
    }
}

/// Polls `work` once. No stand-in does I/O, so `None` means that the scenario's handler is one that never
/// ends.
pub fn poll_once<T>(work: impl Future<Output = T>) -> Option<T> {
    match pin!(work).poll(&mut std::task::Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    }
}

/// Admits restricted tools, and every status but `disabled`, so that a draft can be tested.
pub fn options() -> Options {
    Options {
        include_restricted: true,
        include_draft: true,
        include_experimental: true,
        include_deprecated: true,
        ..Options::default()
    }
}

impl Stage {
    pub fn new(bundle: &Bundle, provider: Provider, now: SystemTime) -> Self {
        let last_event: Arc<Mutex<Option<Event>>> = Arc::default();
        let slot = Arc::clone(&last_event);
        let catalog = Catalog::new(Arc::clone(bundle.tables()));
        // A new catalog has no observer yet.
        let _ = catalog.set_observer(move |event: &Event| {
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(event.clone())
        });
        Self {
            catalog,
            provider,
            now,
            store: MemoryStore::default(),
            journal: None,
            started: Mutex::default(),
            spent: Mutex::default(),
            last_event,
        }
    }

    pub fn take_event(&self) -> Option<Event> {
        self.last_event.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub fn toolset(&self, context: &Context) -> Toolset<'_> {
        self.catalog.untyped_toolset(self.provider, context, options())
    }

    /// A model's call to the capability at `position`, whether or not it is on offer.
    pub fn model_job(
        &self,
        position: usize,
        arguments: &str,
        context: &Context,
        call_id: &str,
    ) -> Box<Job<'_>> {
        let toolset = self.toolset(context);
        let names = self
            .catalog
            .tables()
            .tool_names
            .iter()
            .filter(|(_, owner)| *owner as usize == position)
            .map(|(name, _)| &**name);
        let name = names.max_by_key(|name| toolset.tool(name).is_some()).unwrap_or_default();
        toolset.call(name, arguments).with_id(call_id).into_job()
    }

    pub fn is_spent(&self, id: &str) -> bool {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner).contains(id)
    }

    pub fn claim(&self) -> impl Claim {
        move |id| {
            let is_first = self.spent.lock().unwrap_or_else(PoisonError::into_inner).insert(id);
            ready(if is_first { Ok(()) } else { Err(HandlerError::new("the call has been spent")) })
        }
    }

    pub fn run(&self, job: Box<Job<'_>>, approval: Option<Approval>, script: Script<'_>) -> Option<Run> {
        let presented = approval.map(|approval| PresentedApproval::new(approval, self.now, self.claim()));
        self.run_to_end(self.pass(job, presented, script))
    }

    /// How `call` ends, or that its handler has started and does not end.
    pub fn run_to_end(&self, call: impl Future<Output = Outcome>) -> Option<Run> {
        let outcome = poll_once(call);
        let started = self.started.lock().unwrap_or_else(PoisonError::into_inner).take();
        outcome.map(Run::Ended).or(started.map(Run::Running))
    }

    /// The inbox, if there is a journal. The calls that it runs follow `script`.
    pub fn inbox<'s>(&'s self, script: Script<'s>) -> Option<Inbox<'s>> {
        let dispatch = Box::new(move |job, presented| Box::pin(self.pass(job, Some(presented), script)) as _);
        Some(Inbox::untyped(self.journal.as_ref()?, NAMESPACE, self.catalog.gate(), self, dispatch))
    }

    async fn pass<'s>(
        &'s self,
        job: Box<Job<'s>>,
        presented: Option<PresentedApproval<'s>>,
        script: Script<'s>,
    ) -> Outcome {
        let bind = |position: usize, _: Json<'_>, _: &Context| {
            let facts = facts_of(script.facts, self.catalog.capabilities().get(position));
            Some(Ok(HostParts {
                fact_sources: vec![Box::pin(ready(Ok((facts, Box::new(()) as _))))],
                handler: Box::new(move |permit| {
                    *self.started.lock().unwrap_or_else(PoisonError::into_inner) = Some(permit.decision);
                    Box::pin(handle(script))
                }),
            }))
        };
        let books = self.journal.as_ref().map_or::<&dyn Books, _>(&self.store, |journal| journal);
        pass(job, presented, Services { clock: Some(self), books: Some((NAMESPACE, books)) }, &bind).await
    }
}

async fn handle(script: Script<'_>) -> Result<Box<Output>, HandlerError> {
    let failure = HandlerError::new("the scenario makes the handler fail");
    match script.handler {
        None => Ok(script.output.map_or_else(Output::unspecified, |output| Output::new(owned(output)))),
        Some(HandlerEnd::Fails) => Err(failure),
        Some(HandlerEnd::FailsWithoutEffect) => Err(failure.without_effect()),
        Some(HandlerEnd::Running) => pending().await,
        Some(HandlerEnd::Crashes) => Err(HandlerError::of_panic("the scenario makes the handler crash")),
    }
}
