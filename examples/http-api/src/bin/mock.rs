//! A stand-in for the courier's API, on loopback. It prints its URL, and takes the key `demo`.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use tokio::sync::Mutex;

/// By id. A parcel that was cancelled is `None`.
type Parcels = State<Arc<Mutex<BTreeMap<String, Option<Value>>>>>;
type Answer = Result<Json<Value>, StatusCode>;

async fn list(State(parcels): Parcels, Query(query): Query<HashMap<String, String>>) -> Json<Value> {
    let parcels = parcels.lock().await;
    let is_wanted = |parcel: &&Value| query.get("town").is_none_or(|town| parcel["town"] == **town);
    Json(json!({ "parcels": parcels.values().flatten().filter(is_wanted).collect::<Vec<_>>() }))
}

async fn book(State(parcels): Parcels, Json(order): Json<Value>) -> (StatusCode, Json<Value>) {
    let mut parcels = parcels.lock().await;
    let id = format!("P{}", parcels.len() + 1);
    let parcel = json!({ "id": id, "town": order["town"], "insured_cents": order["insured_cents"] });
    parcels.insert(id, Some(parcel.clone()));
    (StatusCode::CREATED, Json(parcel))
}

async fn show(State(parcels): Parcels, Path(id): Path<String>) -> Answer {
    parcels.lock().await.get(&id).cloned().flatten().map(Json).ok_or(StatusCode::NOT_FOUND)
}

async fn redirect(State(parcels): Parcels, Path(id): Path<String>, Json(change): Json<Value>) -> Answer {
    let mut parcels = parcels.lock().await;
    let parcel = parcels.get_mut(&id).and_then(Option::as_mut).ok_or(StatusCode::NOT_FOUND)?;
    parcel["town"] = change["town"].clone();
    Ok(Json(parcel.clone()))
}

async fn cancel(State(parcels): Parcels, Path(id): Path<String>) -> StatusCode {
    let cancelled = parcels.lock().await.get_mut(&id).and_then(Option::take);
    cancelled.map_or(StatusCode::NOT_FOUND, |_| StatusCode::NO_CONTENT)
}

async fn check_key(request: Request) -> Result<Request, StatusCode> {
    let has_key = request.headers().get("x-api-key").is_some_and(|key| key == "demo");
    has_key.then_some(request).ok_or(StatusCode::UNAUTHORIZED)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let routes = Router::new()
        .route("/parcels", get(list).post(book))
        .route("/parcels/{id}", get(show).patch(redirect).delete(cancel))
        .layer(middleware::map_request(check_key))
        .with_state(Arc::default());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    axum::serve(listener, routes).await
}
