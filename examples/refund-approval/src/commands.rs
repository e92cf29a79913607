//! The steps of a refund.

use std::time::{Duration, SystemTime};

use aicf_runtime::serde_json::json;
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
    for Request { id, state, pending, .. } in database.requests()? {
        let user = pending.user_id().unwrap_or("nobody");
        println!(
            "request {id} ({state}): {user} asks for {} {}",
            pending.capability_id(),
            pending.arguments()
        );
        for need in pending.needs() {
            println!("  because: {}", need.reason);
        }
    }
    Ok(())
}

/// A real host first checks that the reviewer may approve, and is not the requester.
pub fn approve(database: &Database, id: i64) -> Result<(), HandlerError> {
    let approval = database.request(id)?.pending.approve(id.to_string());
    database.approve_request(id, &approval)?;
    println!("request {id} is approved");
    Ok(())
}

pub fn reject(database: &Database, id: i64) -> Result<(), HandlerError> {
    let pending = database.request(id)?.pending;
    database.reject_request(id)?;
    settle(database, pending.reject())
}

pub async fn resume(database: &Database, id: i64) -> Result<(), HandlerError> {
    let Request { pending, approval, state, .. } = database.request(id)?;
    let approval =
        approval.ok_or_else(|| HandlerError::new(format!("request {id} is {state}, not approved")))?;
    let claim = |approval_id: String| async move { database.spend_request(approval_id.parse()?) };
    let context = requester(pending.operation());
    let outcome =
        REGISTRY.resume(&pending, &approval, &context, SystemTime::now(), claim).dispatch(database).await;
    if matches!(outcome, Outcome::Pending(_)) {
        // A new need came up. The new request replaces this one, so that only one of them can run.
        database.spend_request(id)?;
    }
    settle(database, outcome)
}

/// Reports an outcome, and stores it if it is pending.
fn settle(database: &Database, outcome: Outcome) -> Result<(), HandlerError> {
    println!("{outcome}");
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
