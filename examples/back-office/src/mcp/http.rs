//! The route of MCP, which serves no caller without a token.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use aicf_rmcp::Tools;
use aicf_runtime::Context;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::glue::Server;
use crate::office::{Office, options};
use crate::{Result, tools};

const SESSION: &str = "mcp-session-id";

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

/// `callers` has the context that each token stands for.
pub fn routes(office: Arc<Office>, callers: HashMap<String, Context>) -> Result<Router> {
    let server = Arc::new(Server(Tools::new(tools::REGISTRY, options())?, office));
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        sessions,
        StreamableHttpServerConfig::default(),
    );
    let doorman = Arc::new(Doorman { callers, sessions: Mutex::default() });
    Ok(Router::new().nest_service("/mcp", service).layer(middleware::from_fn_with_state(doorman, admit)))
}
