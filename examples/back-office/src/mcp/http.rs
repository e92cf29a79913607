//! The HTTP server: loopback only, and no caller without a token.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};

use aicf_rmcp::Tools;
use aicf_runtime::Context;
use axum::extract::{Request, State};
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use tokio::net::TcpListener;
use uuid::Uuid;

use super::glue::Server;
use super::reviews;
use crate::office::{Office, options};
use crate::{Result, staff, tools};

const SESSION: &str = "mcp-session-id";

#[derive(Default)]
struct Doorman {
    callers: HashMap<String, Context>,
    /// The token that opened each MCP session. Only that token may use the session, or one user could answer
    /// an approval question that was put to another.
    sessions: Mutex<HashMap<HeaderValue, String>>,
}

impl Doorman {
    fn is_own_session(&self, headers: &HeaderMap, token: &str, is_new: bool) -> bool {
        let Some(session) = headers.get(SESSION) else { return true };
        let mut sessions = self.sessions.lock().unwrap_or_else(PoisonError::into_inner);
        if is_new {
            sessions.entry(session.clone()).or_insert_with(|| token.to_owned());
        }
        sessions.get(session).is_some_and(|owner| owner == token)
    }
}

async fn admit(
    State(doorman): State<Arc<Doorman>>,
    mut request: Request,
    next: Next,
) -> Result<Response, StatusCode> {
    let header = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let known = header.and_then(|value| doorman.callers.get_key_value(value.strip_prefix("Bearer ")?));
    let (token, caller) = known.ok_or(StatusCode::UNAUTHORIZED)?;
    if !doorman.is_own_session(request.headers(), token, false) {
        return Err(StatusCode::NOT_FOUND);
    }
    request.extensions_mut().insert(caller.clone());
    let response = next.run(request).await;
    doorman.is_own_session(response.headers(), token, true);
    Ok(response)
}

/// Prints one line of JSON, with the address and a fresh token for each member of staff.
pub async fn serve(office: Arc<Office>, port: u16) -> Result<()> {
    let staff = [
        staff::clerk("clerk", "north"),
        staff::clerk("colleague", "north"),
        staff::supervisor("supervisor-1", "north"),
        staff::supervisor("supervisor-2", "north"),
        staff::viewer("viewer", "north"),
        staff::clerk("neighbour", "south"),
    ];
    let mut doorman = Doorman::default();
    let mut tokens = HashMap::new();
    for caller in staff {
        let (user, token) =
            (caller.user_id().unwrap_or_default().to_owned(), Uuid::new_v4().simple().to_string());
        // MCP has no conversations, so each token counts as one. If the client chose the conversation id, it
        // could reset every per-conversation limit by choosing a new one.
        doorman.callers.insert(token.clone(), caller.conversation(Uuid::new_v4()));
        tokens.insert(user, token);
    }

    let server = Arc::new(Server(Tools::new(tools::REGISTRY, options())?, office.clone()));
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        sessions,
        StreamableHttpServerConfig::default(),
    );
    let router = reviews::routes(office)
        .nest_service("/mcp", service)
        .layer(middleware::from_fn_with_state(Arc::new(doorman), admit));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    println!("{}", json!({ "url": format!("http://{}/mcp", listener.local_addr()?), "tokens": tokens }));
    Ok(axum::serve(listener, router).await?)
}
