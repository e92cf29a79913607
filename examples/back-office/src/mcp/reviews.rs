//! HTTP routes to list and approve queued calls: those that the user who made them could not approve over
//! MCP.

use std::sync::Arc;

use aicf_runtime::{Context, HandlerError, PendingCall};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};

use crate::office::Office;
use crate::queue::{self, Review};

type Answer = Result<Json<Value>, StatusCode>;

pub fn routes(office: Arc<Office>) -> Router {
    Router::new().route("/reviews", get(list)).route("/reviews/{id}", post(approve)).with_state(office)
}

fn failure(error: HandlerError) -> StatusCode {
    eprintln!("the queue failed: {error}");
    StatusCode::INTERNAL_SERVER_ERROR
}

async fn open_to(office: &Office, reviewer: &Context) -> Result<Vec<PendingCall>, StatusCode> {
    let mut calls = queue::waiting(office).await.map_err(failure)?;
    calls.retain(|call| call.may_be_approved_by(reviewer));
    Ok(calls)
}

async fn list(State(office): State<Arc<Office>>, Extension(reviewer): Extension<Context>) -> Answer {
    let view = |call: &PendingCall| json!({ "id": call.id(), "capability": call.capability_id(), "arguments": call.arguments() });
    Ok(Json(open_to(&office, &reviewer).await?.iter().map(view).collect()))
}

async fn approve(
    State(office): State<Arc<Office>>,
    Extension(reviewer): Extension<Context>,
    Path(id): Path<String>,
) -> Answer {
    let calls = open_to(&office, &reviewer).await?;
    let mut call = calls.into_iter().find(|call| call.id() == id).ok_or(StatusCode::NOT_FOUND)?;
    match queue::approve(&office, &mut call, &reviewer).await.map_err(failure)? {
        Review::Refused(_) => Err(StatusCode::FORBIDDEN),
        Review::Counted => Ok(Json(json!({ "status": "it needs another reviewer" }))),
        Review::Resumed(outcome) => Ok(Json(json!({ "status": outcome.to_string() }))),
    }
}
