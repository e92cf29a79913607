//! What the page shows.

use std::time::SystemTime;

use aicf_journal::{Grant, Inbox, Page, StoredCall};
use aicf_runtime::{Context, Need};
use jiff::Timestamp;
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use crate::{Result, staff};

pub struct View(Environment<'static>);

impl View {
    pub fn new() -> Result<Self> {
        let mut templates = Environment::new();
        // The name's ending makes minijinja escape every value, so a model's text stays text.
        templates.add_template("page.html", include_str!("page.html"))?;
        Ok(Self(templates))
    }

    pub async fn render(
        &self,
        inbox: &Inbox<'_>,
        reviewer: &Context,
        form_key: &str,
        page: Page,
        notice: Option<String>,
    ) -> Result<String> {
        let waiting = inbox.list_for(reviewer, page).await?;
        let everything = Page::default().size(usize::MAX);
        let unknown = if reviewer.has_permission(staff::SUPERVISE) {
            let all = inbox.unknown(everything).await?;
            Some(
                all.iter()
                    .filter(|call| call.tenant_id() == reviewer.tenant_id())
                    .map(call)
                    .collect::<Value>(),
            )
        } else {
            None
        };
        let values = json!({
            "user": reviewer.user_id(),
            "form_key": form_key,
            "notice": notice.as_deref().map(visible),
            "waiting": waiting.iter().map(call).collect::<Value>(),
            "next": waiting.next_page().map(|page| page.to_string()),
            "grants": inbox.grants_of(reviewer, everything).await?.iter().map(grant).collect::<Value>(),
            "unknown": unknown,
        });
        Ok(self.0.get_template("page.html")?.render(Serde(&values))?)
    }
}

fn call(call: &StoredCall) -> Value {
    let rules = || call.needs().iter().map(|need| need.reviewers.as_ref());
    json!({
        "id": call.review_id(),
        "tool": call.capability_id(),
        "requester": call.user_id(),
        "made": time(call.made()),
        "deadline": call.deadline().map(time),
        "arguments": visible(call.arguments()),
        "needs": call.needs().iter().map(need).collect::<Value>(),
        "may_amend": rules().all(|rule| rule.is_some_and(|rule| !rule.amend.is_empty())),
        "may_remember": rules().flatten().any(|rule| rule.may_remember),
    })
}

fn need(need: &Need) -> Value {
    let facts = need.facts.iter().map(|fact| json!([fact.term, fact.value.as_deref().map(visible)]));
    json!({
        "reason": need.reason,
        "detail": need.detail.as_deref().map(visible),
        "undecided": need.undecided,
        "facts": facts.collect::<Value>(),
        "count": need.reviewers.as_ref().map_or(1, |rule| rule.count),
        "approved_by": need.approved_by,
    })
}

fn grant(grant: &Grant) -> Value {
    json!({
        "id": grant.id(),
        "tool": grant.capability_id(),
        "requester": grant.requester().user_id,
        "arguments": grant.arguments().iter().map(|(name, value)| json!([name, visible(value)])).collect::<Value>(),
        "end": time(grant.end()),
    })
}

fn time(time: SystemTime) -> Option<String> {
    Timestamp::try_from(time).ok().map(|time| time.strftime("%F %R UTC").to_string())
}

/// Writes characters that cannot be seen as JSON escapes. A right-to-left override could otherwise make `900` read as
/// `009`.
fn visible(text: &str) -> String {
    let show = |letter: char| match letter.is_ascii() || letter.escape_debug().len() == 1 {
        true => letter.to_string(),
        false => letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    text.chars().map(show).collect()
}
