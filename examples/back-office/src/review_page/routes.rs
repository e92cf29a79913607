//! Who is asking for the page, and what their forms do.

use std::collections::HashMap;
use std::sync::Arc;

use aicf_journal::{Inbox, InboxError, Page};
use aicf_runtime::Context;
use axum::Router;
use axum::extract::{Form, Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, COOKIE, REFERRER_POLICY, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use serde::Deserialize;
use uuid::Uuid;

use super::view::View;
use crate::office::Office;
use crate::{Result, inbox, staff};

/// No script may run, and no other site may show the page in a frame and so steer a click.
const CONTENT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'";

struct Site {
    office: Arc<Office>,
    view: View,
    /// By the pass that is in their cookie.
    reviewers: HashMap<String, Reviewer>,
}

struct Reviewer {
    context: Context,
    /// Each form must repeat this. A page on another port of this host can make the browser send the cookie, but it
    /// cannot read the key.
    form_key: String,
}

#[derive(Deserialize)]
struct Link {
    pass: Option<String>,
    from: Option<String>,
}

#[derive(Deserialize)]
struct Submission {
    form_key: String,
    id: String,
    action: Action,
    #[serde(default)]
    text: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Approve,
    Remember,
    Amend,
    Reject,
    Revoke,
    Ran,
    DidNotRun,
}

/// `reviewers` has the context that each pass stands for.
pub fn routes(office: Arc<Office>, reviewers: HashMap<String, Context>) -> Result<Router> {
    let with_key =
        |(pass, context)| (pass, Reviewer { context, form_key: Uuid::new_v4().simple().to_string() });
    let site = Site { office, view: View::new()?, reviewers: reviewers.into_iter().map(with_key).collect() };
    Ok(Router::new()
        .route("/sign-in", get(sign_in))
        .route("/", get(show).post(submit))
        .with_state(Arc::new(site)))
}

impl Site {
    fn reviewer(&self, headers: &HeaderMap) -> Result<&Reviewer, StatusCode> {
        let cookies = headers.get(COOKIE).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let known = cookies.split("; ").find_map(|cookie| self.reviewers.get(cookie.strip_prefix("pass=")?));
        known.ok_or(StatusCode::UNAUTHORIZED)
    }

    async fn page(
        &self,
        reviewer: &Reviewer,
        page: Page,
        notice: Option<String>,
    ) -> Result<Response, StatusCode> {
        let status = if notice.is_some() { StatusCode::CONFLICT } else { StatusCode::OK };
        let rendered = self
            .view
            .render(&inbox::of(&self.office), &reviewer.context, &reviewer.form_key, page, notice)
            .await;
        let html = rendered.inspect_err(|error| eprintln!("the review page failed: {error}"));
        let headers = [
            (CONTENT_SECURITY_POLICY, CONTENT_POLICY),
            (CACHE_CONTROL, "no-store"),
            (REFERRER_POLICY, "no-referrer"),
        ];
        Ok((status, headers, Html(html.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?)).into_response())
    }
}

async fn sign_in(State(site): State<Arc<Site>>, Query(link): Query<Link>) -> Result<Response, StatusCode> {
    let pass = link.pass.filter(|pass| site.reviewers.contains_key(pass)).ok_or(StatusCode::UNAUTHORIZED)?;
    Ok(([(SET_COOKIE, format!("pass={pass}; HttpOnly; SameSite=Strict"))], Redirect::to("/")).into_response())
}

async fn show(
    State(site): State<Arc<Site>>,
    Query(link): Query<Link>,
    headers: HeaderMap,
) -> Result<Response, StatusCode> {
    let page =
        link.from.map_or(Ok(Page::default()), |from| from.parse()).map_err(|_| StatusCode::BAD_REQUEST)?;
    site.page(site.reviewer(&headers)?, page, None).await
}

async fn submit(
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
    Form(form): Form<Submission>,
) -> Result<Response, StatusCode> {
    let reviewer = site.reviewer(&headers)?;
    let settles = matches!(form.action, Action::Ran | Action::DidNotRun);
    if form.form_key != reviewer.form_key || settles && !reviewer.context.has_permission(staff::SUPERVISE) {
        return Err(StatusCode::FORBIDDEN);
    }
    let notice = match act(&inbox::of(&site.office), &reviewer.context, &form).await {
        Ok(()) => return Ok(Redirect::to("/").into_response()),
        Err(InboxError::Review(error)) => {
            error.refusal().map_or(error.to_string(), |refusal| format!("{error}: {refusal}"))
        }
        Err(error) => error.to_string(),
    };
    site.page(reviewer, Page::default(), Some(notice)).await
}

async fn act(inbox: &Inbox<'_>, reviewer: &Context, form: &Submission) -> Result<(), InboxError> {
    let Submission { id, text, .. } = form;
    match form.action {
        Action::Approve => inbox.approve(id, reviewer).await.map(drop),
        Action::Remember => inbox.approve_and_remember(id, reviewer).await.map(drop),
        Action::Amend => inbox.amend(id, reviewer, text).await.map(drop),
        Action::Reject => inbox.reject(id, reviewer, Some(text)).await.map(drop),
        Action::Revoke => inbox.revoke(id, reviewer).await,
        Action::Ran => inbox.settle(id, reviewer, true).await,
        Action::DidNotRun => inbox.settle(id, reviewer, false).await,
    }
}
