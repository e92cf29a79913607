//! One decision: aicf and Cedar, on the same policy.

use std::error::Error;
use std::hint::black_box;

use aicf_runtime::{AutonomyTier, Status};
use cedar_policy::{Authorizer, Context, Decision, Entities, PolicySet, Request};
use governance::Refund;
use serde_json::json;
use stopwatch::Race;

struct Cedar {
    authorizer: Authorizer,
    policies: PolicySet,
    entities: Entities,
}

impl Cedar {
    fn request(refund: Refund) -> Result<Request, Box<dyn Error>> {
        let context = json!({
            "permissions": refund.permissions,
            "tier": refund.tier as u8,
            "tenant": refund.tenant,
            "amount": refund.amount,
            "disputed": refund.is_disputed,
        });
        Ok(Request::new(
            r#"User::"u1""#.parse()?,
            r#"Action::"prepare""#.parse()?,
            r#"Capability::"shop.refund.prepare""#.parse()?,
            Context::from_json_value(context, None)?,
            None,
        )?)
    }

    fn decide(&self, request: &Request) -> Status {
        let response = self.authorizer.is_authorized(request, &self.policies, &self.entities);
        match (response.decision(), response.diagnostics().reason().next()) {
            (Decision::Allow, _) => Status::Allowed,
            (Decision::Deny, Some(_forbidding)) => Status::ApprovalRequired,
            (Decision::Deny, None) => Status::Denied,
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let policies = include_str!("../refund.cedar").parse()?;
    let cedar = Cedar { authorizer: Authorizer::new(), policies, entities: Entities::empty() };
    let allowed = Refund::ALLOWED;
    for (refund, expected) in [
        (allowed, Status::Allowed),
        (Refund { amount: 500, ..allowed }, Status::Allowed),
        (Refund { amount: 501, ..allowed }, Status::ApprovalRequired),
        (Refund { is_disputed: true, ..allowed }, Status::Denied),
        (Refund { tenant: "", ..allowed }, Status::Denied),
        (Refund { tier: AutonomyTier::A3, ..allowed }, Status::Denied),
        (Refund { permissions: &["order.read"], ..allowed }, Status::Denied),
    ] {
        let ours = refund.decider()?();
        let theirs = cedar.decide(&Cedar::request(refund)?);
        if [ours, theirs] != [expected; 2] {
            return Err(format!("{refund:?} is {expected}, but aicf says {ours} and Cedar {theirs}").into());
        }
    }

    let cedar_request = Cedar::request(allowed)?;
    let mut race = Race::default();
    race.enter("decide", "aicf", allowed.decider()?);
    race.enter("decide", "cedar", || cedar.decide(black_box(&cedar_request)));
    race.run();
    Ok(())
}
