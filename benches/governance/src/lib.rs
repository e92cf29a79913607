//! The bundle and the request that this package's benchmarks share.

pub mod conditions;

use aicf_runtime::{Arguments, AutonomyTier, Context, Fact, Operation, Refusal, Request};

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

    /// Builds aicf's form of the request, and lends it to `ask`.
    pub fn with_request<T>(self, ask: impl FnOnce(&Request<'_>) -> T) -> Result<T, Refusal> {
        let context = Context::new(self.tier).user("u1").tenant(self.tenant).permissions(self.permissions);
        let text = format!(r#"{{"order_id":"ORD-20417","amount":{}}}"#, self.amount);
        let arguments = Arguments::parse(&text)?;
        let facts = [("disputed", Fact::from(self.is_disputed))];
        let request = Request::new("shop.refund.prepare", Operation::Prepare, &context);
        Ok(ask(&request.arguments(&arguments).facts(&facts)))
    }
}
