//! A host of the bundle `payroll`, which has a journal and counts its handler's runs.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize};
use std::time::{Duration, SystemTime};

use aicf_journal::{Inbox, Journal};
use aicf_runtime::serde_json::json;
use aicf_runtime::{
    Allowed, AutonomyTier, Clock, Context, FactSource, Handler, HandlerError, Journaled, Options, Outcome,
    Proposed, Provider, Toolset,
};
use tools::staff::employee::list;
use tools::staff::salary::raise;

/// The generated code.
pub mod tools {
    aicf_runtime::include_aicf!("bundles/payroll");
}

/// What a raise's output has under `salary`.
pub const SALARY: i64 = 7_654_321;

/// The host.
#[derive(Default)]
pub struct Payroll {
    /// A fact. A raise of over 100 cents for each grade needs approval.
    pub grade: AtomicI64,
    /// A fact that only a shadow rule reads.
    pub tenure: AtomicI64,
    /// While it is on, looking facts up fails.
    pub is_directory_down: AtomicBool,
    /// The clock.
    pub minutes: AtomicU64,
    /// How often a raise has run.
    pub runs: AtomicUsize,
    journal: Journal,
}

/// A member of the tenant `t1` who may ask for raises and approve them.
pub fn manager(user: &str) -> Context {
    Context::new(AutonomyTier::A2).user(user).tenant("t1").conversation("c1").permissions(["salary.raise"])
}

/// The options that offer the raise to a model.
pub fn options() -> Options {
    Options { include_restricted: true, ..Options::default() }
}

/// The tools of `context`.
pub fn toolset(context: &Context) -> Toolset<'static, tools::Bundle> {
    tools::REGISTRY.toolset_with(Provider::Anthropic, context, options())
}

impl Payroll {
    /// Its inbox.
    pub fn inbox(&self) -> Inbox<'_> {
        Inbox::new(&tools::REGISTRY, self)
    }

    /// A model's call.
    pub async fn raise(&self, context: &Context, employee: &str, cents: i64) -> Outcome {
        let call =
            toolset(context).call("staff_salary_raise", &json!({ "employee": employee, "cents": cents }));
        call.with_id("toolu_1").dispatch(self).await
    }
}

impl Clock for Payroll {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 + 60 * self.minutes.load(SeqCst))
    }
}

impl Journaled<tools::Bundle> for Payroll {
    const NAMESPACE: &'static str = "payroll";
    type Journal = Journal;

    fn journal(&self) -> &Journal {
        &self.journal
    }
}

impl FactSource<raise::Capability> for Payroll {
    async fn facts(&self, _: &Proposed<raise::Capability>) -> Result<raise::Facts, HandlerError> {
        if self.is_directory_down.load(SeqCst) {
            return Err("the directory is down".into());
        }
        Ok(raise::Facts { grade: Some(self.grade.load(SeqCst)), tenure: Some(self.tenure.load(SeqCst)) })
    }
}

impl Handler<raise::Capability> for Payroll {
    async fn handle(&self, call: Allowed<raise::Capability>) -> Result<raise::Output, HandlerError> {
        self.runs.fetch_add(1, SeqCst);
        Ok(raise::Output { receipt: format!("raised by {}", call.input().cents), salary: Some(SALARY) })
    }
}

impl Handler<list::Capability> for Payroll {
    async fn handle(&self, _: Allowed<list::Capability>) -> Result<list::Output, HandlerError> {
        Ok(list::Output::default())
    }
}
