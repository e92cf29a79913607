//! The HTTP server on loopback, with MCP and the review page, and the worker beside it.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::net::TcpListener;
use uuid::Uuid;

use crate::office::Office;
use crate::{Result, inbox, mcp, review_page, staff};

/// Prints one line of JSON with the address of MCP, and for each member of staff a fresh token and a link to their
/// review page.
pub async fn serve(office: Arc<Office>, port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    let base = format!("http://{}", listener.local_addr()?);
    let (mut callers, mut reviewers) = (HashMap::new(), HashMap::new());
    let (mut tokens, mut pages) = (HashMap::new(), HashMap::new());
    for member in staff::everyone() {
        let user = member.user_id().unwrap_or_default().to_owned();
        // A model's client holds the token, so the review page has another secret. Otherwise a model could approve.
        let [token, pass] = [(); 2].map(|()| Uuid::new_v4().simple().to_string());
        pages.insert(user.clone(), format!("{base}/sign-in?pass={pass}"));
        reviewers.insert(pass, member.clone());
        // MCP has no conversations, so each token counts as one. If the client chose the conversation id, it
        // could reset every per-conversation limit by choosing a new one.
        callers.insert(token.clone(), member.conversation(Uuid::new_v4()));
        tokens.insert(user, token);
    }
    let router = mcp::routes(office.clone(), callers)?.merge(review_page::routes(office.clone(), reviewers)?);
    tokio::spawn(keep_working(office));
    println!("{}", json!({ "url": format!("{base}/mcp"), "tokens": tokens, "pages": pages }));
    Ok(axum::serve(listener, router).await?)
}

async fn keep_working(office: Arc<Office>) {
    loop {
        if let Err(error) = inbox::work(&office).await {
            eprintln!("the worker failed: {error}");
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
