//! The steps of a refund.

use std::time::{Duration, SystemTime};

use aicf_runtime::serde_json::{self, Value, json};
use aicf_runtime::{AutonomyTier, Context, HandlerError, Operation, Outcome, Provider};

use crate::database::Database;
use crate::requests::Request;
use crate::tools::shop::refund::commit;
use crate::tools::{Permission, REGISTRY};

const TIME_TO_APPROVE: Duration = Duration::from_secs(24 * 60 * 60);

/// Who is asking. A real host looks this up each time, so that a revoked permission stops a resumed call.
fn requester(operation: Operation) -> Context {
    let (tier, permission) = match operation {
        Operation::Commit => (AutonomyTier::A0, Permission::RefundCommit),
        _ => (AutonomyTier::A2, Permission::RefundPrepare),
    };
    Context::new(tier).user("clerk").tenant("shop").permissions([permission])
}

/// A real host takes the reviewer from its own sign-in. Here all but the clerk are supervisors.
fn reviewer(user: &str) -> Context {
    let permission = if user == "clerk" { None } else { Some("refund.approve") };
    Context::new(AutonomyTier::A0).user(user).tenant("shop").permissions(permission)
}

/// Dispatches a call as Anthropic's API would deliver it.
pub async fn ask(database: &Database, order_id: &str, amount_cents: i64) -> Result<(), HandlerError> {
    let block = json!({
        "type": "tool_use",
        "id": "toolu_1",
        "name": "aicf_shop_refund_prepare",
        "input": { "order_id": order_id, "amount_cents": amount_cents },
    });
    let toolset = REGISTRY.toolset(Provider::Anthropic, &requester(Operation::Prepare));
    settle(database, toolset.parse_call(&block).dispatch(database).await)
}

/// Approving the draft did not approve its payout, so this call waits for an approval of its own.
pub async fn commit(database: &Database, refund_id: i64) -> Result<(), HandlerError> {
    let call =
        REGISTRY.call::<commit::Capability>(commit::Input { refund_id }, &requester(Operation::Commit));
    settle(database, call.dispatch(database).await)
}

pub fn list(database: &Database) -> Result<(), HandlerError> {
    for Request { number, pending, is_spent, .. } in database.requests()? {
        let state = if is_spent { "ended" } else { "open" };
        let user = pending.user_id().unwrap_or("nobody");
        println!(
            "request {number} ({state}): {user} asks for {} {}",
            pending.capability_id(),
            pending.arguments()
        );
        for need in pending.needs() {
            println!("  because: {} Approved by: {:?}", need.reason, need.approved_by);
        }
    }
    Ok(())
}

pub fn approve(database: &Database, number: i64, user: &str) -> Result<(), HandlerError> {
    let mut request = database.request(number)?;
    let _ = request.pending.approve(&reviewer(user))?;
    store_review(database, &request)
}

/// Changes the amount of a pending call. The amended call replaces the old one, whose id is marked as used so
/// that it cannot run. The amended call has this reviewer's approval and no other.
pub async fn amend(
    database: &Database,
    number: i64,
    user: &str,
    amount_cents: i64,
) -> Result<(), HandlerError> {
    let mut request = database.request(number)?;
    let mut arguments: Value = serde_json::from_str(request.pending.arguments())?;
    arguments["amount_cents"] = amount_cents.into();
    request.pending =
        REGISTRY.amend(&request.pending, &reviewer(user), &arguments, |id| database.spend(id)).await?;
    store_review(database, &request)
}

fn store_review(database: &Database, request: &Request) -> Result<(), HandlerError> {
    database.update_request(request)?;
    let state = if request.pending.approval().is_some() { "is approved" } else { "needs another reviewer" };
    println!("request {} {state}", request.number);
    Ok(())
}

pub async fn reject(database: &Database, number: i64, user: &str) -> Result<(), HandlerError> {
    let pending = database.request(number)?.pending;
    let note = Some("Offer store credit instead.");
    settle(database, REGISTRY.reject(&pending, &reviewer(user), note, |id| database.spend(id)).await?)
}

pub async fn resume(database: &Database, number: i64) -> Result<(), HandlerError> {
    let pending = database.request(number)?.pending;
    let approval =
        pending.approval().ok_or_else(|| HandlerError::new(format!("request {number} is not approved")))?;
    let context = requester(pending.operation());
    let resumption =
        REGISTRY.resume(&pending, &approval, &context, SystemTime::now(), |id| database.spend(id));
    settle(database, resumption.dispatch(database).await)
}

/// Reports an outcome, and stores it if it is pending.
fn settle(database: &Database, outcome: Outcome) -> Result<(), HandlerError> {
    println!("{outcome}");
    if let Some(error) = outcome.error() {
        println!("cause: {error}");
    }
    match outcome {
        Outcome::Pending(pending) => {
            let deadline = pending.deadline().unwrap_or_else(|| SystemTime::now() + TIME_TO_APPROVE);
            println!("stored as request {}", database.save_request(&pending.with_deadline(deadline))?);
        }
        Outcome::Completed(completed) => println!("output: {}", completed.output_json()),
        _ => {}
    }
    Ok(())
}
