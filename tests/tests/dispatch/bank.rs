//! A host that records its handlers' runs, and shorthands for calling it.

use std::future::{Ready, ready};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use aicf_runtime::{
    Allowed, Approval, AutonomyTier, Capability, Context, Fact, FactSource, Handler, HandlerError, Outcome,
    PendingCall, Proposed, Provider, ReasonCode,
};
use pollster::block_on;
use serde_json::{Value, json};

pub use crate::tools::REGISTRY;
pub use crate::tools::bank::account::read;
pub use crate::tools::bank::transfer::{commit, prepare};

pub const READ: &str = "aicf_bank_account_read";
pub const PREPARE: &str = "aicf_bank_transfer_prepare";
pub const SMALL: &str = r#"{"account": "A-1", "amount": 5}"#;
pub const LARGE: &str = r#"{"account": "A-1", "amount": 250}"#;

/// It is in every text that only the host may see.
pub const SECRET: &str = "hush-4711";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fault {
    #[default]
    None,
    FactsFail,
    FactsUnknown,
    HandlerFails,
    HandlerExplains,
    HandlerPanics,
    HandlerHangs,
    OutputIsSecret,
    OutputTooLong,
    OutputNotFinite,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub input: Value,
    pub idempotency_key: Option<String>,
    pub approval_id: Option<String>,
}

#[derive(Default)]
pub struct Bank {
    pub is_frozen: bool,
    pub is_flagged: bool,
    pub fault: Fault,
    pub log: Mutex<Vec<Run>>,
    /// What the handlers and the fact sources were given, as `Debug` prints it.
    pub printed: Mutex<String>,
}

impl Bank {
    pub fn frozen() -> Self {
        Self { is_frozen: true, ..Self::default() }
    }

    pub fn flagged() -> Self {
        Self { is_flagged: true, ..Self::default() }
    }

    pub fn with(fault: Fault) -> Self {
        Self { fault, ..Self::default() }
    }

    pub fn runs(&self) -> usize {
        self.log.lock().unwrap().len()
    }

    pub fn last_run(&self) -> Run {
        self.log.lock().unwrap().last().expect("a handler has run").clone()
    }

    pub fn dispatch(&self, tool: &str, arguments: &str) -> Outcome {
        block_on(call(&model(), tool, arguments).dispatch(self))
    }

    /// A transfer that must come out pending.
    #[track_caller]
    pub fn hold(&self, arguments: &str) -> PendingCall {
        pending(self.dispatch(PREPARE, arguments))
    }

    pub fn resume(&self, pending: &PendingCall, approval: &Approval, context: &Context) -> Outcome {
        block_on(REGISTRY.resume(pending, approval, context, now(), granted).dispatch(self))
    }

    #[track_caller]
    pub fn assert_denied(&self, outcome: &Outcome, code: ReasonCode) {
        assert!(matches!(outcome, Outcome::Denied(_)) && outcome.decision().has_reason(code), "{outcome}");
        assert_eq!(self.runs(), 0);
    }

    #[track_caller]
    pub fn assert_ran_once(&self, outcome: &Outcome) {
        assert!(matches!(outcome, Outcome::Completed(_)), "{outcome}");
        assert_eq!(self.runs(), 1);
    }

    fn fact(&self, value: bool) -> Result<Fact, HandlerError> {
        match self.fault {
            Fault::FactsFail => Err(HandlerError::new(SECRET)),
            Fault::FactsUnknown => Ok(Fact::UNKNOWN.because(SECRET)),
            _ => Ok(Fact::from(value).because(SECRET)),
        }
    }

    pub fn run<C: Capability>(
        &self,
        call: &Allowed<C>,
        input: Value,
    ) -> Result<(String, Option<f64>), HandlerError> {
        self.printed.lock().unwrap().push_str(&format!("{call:?}"));
        self.log.lock().unwrap().push(Run {
            input,
            idempotency_key: call.idempotency_key().map(str::to_owned),
            approval_id: call.approval().map(|approval| approval.id().to_owned()),
        });
        match self.fault {
            Fault::HandlerFails => Err(HandlerError::new(SECRET)),
            Fault::HandlerExplains => Err(HandlerError::for_model("The bank is closed.").caused_by(SECRET)),
            Fault::HandlerPanics => panic!("{SECRET}"),
            Fault::OutputIsSecret => Ok((SECRET.to_owned(), None)),
            Fault::OutputTooLong => Ok((SECRET.repeat(2), None)),
            Fault::OutputNotFinite => Ok((SECRET.to_owned(), Some(f64::NAN))),
            _ => Ok(("receipt-1".to_owned(), None)),
        }
    }
}

macro_rules! handlers {
    ($($module:ident),*) => {$(
        impl Handler<$module::Capability> for Bank {
            async fn handle(&self, call: Allowed<$module::Capability>) -> Result<$module::Output, HandlerError> {
                let (receipt, balance) = self.run(&call, json!(call.input()))?;
                if self.fault == Fault::HandlerHangs {
                    std::future::pending::<()>().await;
                }
                Ok($module::Output { receipt, balance })
            }
        }
    )*};
}
handlers!(read, prepare, commit);

impl FactSource<read::Capability> for Bank {
    async fn facts(&self, _: &Proposed<read::Capability>) -> Result<read::Facts, HandlerError> {
        Ok(read::Facts { frozen: self.fact(self.is_frozen)? })
    }
}

impl FactSource<prepare::Capability> for Bank {
    async fn facts(&self, call: &Proposed<prepare::Capability>) -> Result<prepare::Facts, HandlerError> {
        self.printed.lock().unwrap().push_str(&format!("{call:?}"));
        Ok(prepare::Facts { frozen: self.fact(self.is_frozen)?, flagged: self.fact(self.is_flagged)? })
    }
}

pub fn without_permissions(tier: AutonomyTier) -> Context {
    Context::new(tier).user("u1").tenant("t1")
}

pub fn at_tier(tier: AutonomyTier) -> Context {
    without_permissions(tier).permissions(["vault.peek", "vault.draft", "vault.move"])
}

pub fn model() -> Context {
    at_tier(AutonomyTier::A2)
}

pub fn application() -> Context {
    at_tier(AutonomyTier::A0)
}

pub fn call(context: &Context, tool: &str, arguments: &str) -> crate::tools::Call {
    REGISTRY.toolset(Provider::Anthropic, context).call(tool, arguments).with_id("call-1")
}

/// A time in the past, and so before the deadline that the system's clock gives a new call.
pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000)
}

pub fn reviewer(user: &str) -> Context {
    application().user(user)
}

pub trait Approved {
    /// The approval of one reviewer, given on a copy of the call.
    fn approved(&self) -> Approval;
}

impl Approved for PendingCall {
    #[track_caller]
    fn approved(&self) -> Approval {
        self.clone().approve(&reviewer("r1")).unwrap().expect("one reviewer is enough")
    }
}

pub fn rejected(pending: &PendingCall) -> Outcome {
    block_on(REGISTRY.reject(pending, &reviewer("r1"), None, granted)).unwrap()
}

/// A claim that always succeeds.
pub fn granted(_: String) -> Ready<Result<(), HandlerError>> {
    ready(Ok(()))
}

#[track_caller]
pub fn pending(outcome: Outcome) -> PendingCall {
    let Outcome::Pending(pending) = outcome else { panic!("not pending: {outcome}") };
    pending
}

pub fn rules(pending: &PendingCall) -> Vec<Option<&str>> {
    pending.needs().iter().map(|need| need.rule.as_deref()).collect()
}
