//! The conditions, the arguments that they are tried on, and aicf's way to evaluate one alone.

use std::collections::BTreeMap;
use std::error::Error;

use aicf_core::json::{add_value, build_json};
use aicf_core::tables::Trigger;
use aicf_runtime::__private::engine::{Evaluator, Inputs};
use aicf_runtime::{AutonomyTier, Context};
use serde_json::{Value, json};

use crate::REGISTRY;

/// Each condition as the `cel` crate takes it, by the name of its rule in `shop.order.check`. CEL has no decimals
/// and no `isWithin`, so those cases give it the nearest that it can say.
pub fn conditions() -> serde_json::Result<BTreeMap<String, String>> {
    let written: BTreeMap<String, Value> = serde_json::from_str(include_str!("conditions.json"))?;
    let for_cel = |case: &Value| serde_json::from_value(case.get("cel").unwrap_or(case).clone());
    written.into_iter().map(|(name, case)| Ok((name, for_cel(&case)?))).collect()
}

/// No condition can stop early on these.
pub fn arguments() -> Value {
    let lines: Vec<_> =
        (0..100).map(|number| json!({ "quantity": 1 + number % 9, "cents": 100 + number })).collect();
    json!({
        "order_id": "ORD-20417", "amount": 4000, "currency": "JPY", "copies": 3, "urgent": false, "discount": 0.15,
        "note": "The customer asks for delivery on a weekday.", "domain": "example.com",
        "to": ["ann@example.com", "bob@example.com", "cai@example.com"], "lines": lines,
        "price": "19.90", "link": "https://api.example.com/v1/orders/20417", "due": "2030-07-01T15:30:00Z",
    })
}

/// Evaluates the rule `name` as a decision does, on arguments that are parsed already.
pub fn evaluator(name: &str) -> Result<impl Fn() -> Option<bool> + use<>, Box<dyn Error>> {
    let capability = REGISTRY.capability("shop.order.check").ok_or("no such capability")?;
    let rule = capability.compiled.policy.approval_required_if.iter().find(|rule| rule.name == name);
    let Some(Trigger::When(condition)) = rule.map(|rule| rule.trigger) else {
        return Err("no such rule".into());
    };
    let document = build_json(|out| add_value(out, &arguments()));
    let context = Context::new(AutonomyTier::A2);
    Ok(move || {
        let arguments = std::hint::black_box(&document).root();
        let inputs = Inputs::new(capability, arguments, &context, &[]);
        Evaluator::new(REGISTRY.tables(), &inputs).condition(condition).ok()
    })
}
