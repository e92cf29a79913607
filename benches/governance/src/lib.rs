//! The bundle and the request that this package's benchmarks share.

pub mod conditions;

use std::error::Error;
use std::hint::black_box;

use aicf_core::json::parse_json;
use aicf_runtime::__private::engine::{Evaluator, Inputs, Job, decide_job, decide_offer};
use aicf_runtime::{AutonomyTier, Context, Fact, Options, Status};

pub use tools::REGISTRY;

/// Tools of the corpus, of which a sixth are for administrators, `shop.refund.prepare` and `shop.order.check`.
mod tools {
    include!("../../target/generated/governance_tools.rs");
}

/// What a request to prepare a refund can vary in.
#[derive(Clone, Copy, Debug)]
pub struct Refund {
    /// The caller's permissions.
    pub permissions: &'static [&'static str],
    /// The caller's tier.
    pub tier: AutonomyTier,
    /// The caller's tenant, which is blank for none.
    pub tenant: &'static str,
    /// More than 500 needs approval.
    pub amount: i64,
    /// A fact that denies.
    pub is_disputed: bool,
}

impl Refund {
    /// The request that is timed.
    pub const ALLOWED: Self = Self {
        permissions: &["order.read", "refund.create", "ticket.read"],
        tier: AutonomyTier::A2,
        tenant: "acme",
        amount: 120,
        is_disputed: false,
    };

    /// Makes the call, whose arguments are validated once. The closure then decides it with the two functions that the gate calls:
    /// one for whether the tool may be offered, and one for the whole policy.
    pub fn decider(self) -> Result<impl Fn() -> Status, Box<dyn Error>> {
        let context = Context::new(self.tier).user("u1").tenant(self.tenant).permissions(self.permissions);
        let capability = REGISTRY.capability("shop.refund.prepare").ok_or("no such capability")?;
        let text = format!(r#"{{"order_id":"ORD-20417","amount":{}}}"#, self.amount);
        let arguments = parse_json(&text).map_err(|error| error.to_string())?.into_owned();
        let position = REGISTRY.tables().position(&capability.id).ok_or("no such capability")?;
        let job = Job::of_application(
            REGISTRY.gate(),
            position,
            arguments.clone(),
            context.clone(),
            Options::default(),
        );
        let facts = [("disputed", Fact::from(self.is_disputed))];
        Ok(move || {
            let job = black_box(&*job);
            if !decide_offer(job, capability).is_allowed() {
                return Status::Denied;
            }
            let inputs = Inputs::new(capability, arguments.root(), &context, &[]);
            decide_job(job, capability, &facts, &mut Evaluator::new(REGISTRY.tables(), &inputs)).status()
        })
    }
}
