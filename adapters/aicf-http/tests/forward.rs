//! Whole calls, from the model's arguments to what it is told.
#![cfg(test)]

use std::sync::Mutex;

use aicf_http::http::{Request, Response};
use aicf_runtime::{
    Allowed, AutonomyTier, Capability, Context, Handler, HandlerError, Options, Outcome, Provider,
};
use serde_json::{Value, json};

mod tools {
    aicf_macros::aicf!("tests/bundle");
}

/// Gives one answer, and keeps what it was sent.
struct Api {
    answer: (u16, &'static str, &'static str),
    sent: Mutex<Vec<Request<Vec<u8>>>>,
}

impl<C: Capability> Handler<C> for Api {
    async fn handle(&self, call: Allowed<C>) -> Result<C::Output, HandlerError> {
        let (status, media_type, body) = self.answer;
        let send = async |request| {
            self.sent.lock().unwrap().push(request);
            Ok(Response::builder().status(status).header("content-type", media_type).body(body.to_owned())?)
        };
        aicf_http::forward(&call, "https://api.example.com", send).await
    }
}

fn call(arguments: Value, answer: (u16, &'static str, &'static str)) -> (Outcome, Vec<Request<Vec<u8>>>) {
    let context = Context::new(AutonomyTier::A2).user("u1").tenant("t1").permissions(["lend"]);
    let options = Options { include_restricted: true, ..Options::default() };
    let toolset = tools::REGISTRY.toolset_with(Provider::Mcp, &context, options);
    let api = Api { answer, sent: Mutex::default() };
    let outcome = pollster::block_on(toolset.call("aicf_library_loan_add", &arguments).dispatch(&api));
    (outcome, api.sent.into_inner().unwrap())
}

const JSON: &str = "application/json";

#[test]
fn a_form_is_sent_with_the_idempotency_key() {
    let body = json!({ "isbn": ["1", "2"], "note": "a&b=c", "address": { "town": "Oslo" } });
    let (outcome, sent) =
        call(json!({ "member": "m 1", "body": body }), (201, JSON, r#"{"days": 14, "newer": 1}"#));
    assert_eq!(outcome.model_text(), r#"{"days":14,"newer":1}"#);
    assert_eq!(sent[0].uri(), "https://api.example.com/members/m%201/loans");
    assert_eq!(sent[0].body(), b"isbn=1&isbn=2&note=a%26b%3Dc&address%5Btown%5D=Oslo");
    assert_eq!(sent[0].headers()["content-type"], "application/x-www-form-urlencoded");
    assert_eq!(sent[0].headers()["idempotency-key"], outcome.decision().idempotency_key().unwrap());
}

#[test]
fn a_refused_argument_sends_nothing() {
    let (outcome, sent) = call(json!({ "member": ".." }), (200, JSON, "{}"));
    assert!(
        sent.is_empty() && outcome.model_text().contains("`member` cannot be empty"),
        "{}",
        outcome.model_text()
    );
    assert!(matches!(outcome, Outcome::Failed(failed) if failed.error().had_no_effect()));
}

#[test]
fn an_empty_answer_and_text_are_outputs() {
    for (answer, told) in [
        ((204, JSON, ""), "{}"),
        ((200, JSON, "null"), "{}"),
        ((200, "text/plain", "Lent."), r#"{"text":"Lent."}"#),
        ((200, "application/x-ndjson", "{}\n{}"), r#"{"text":"{}\n{}"}"#),
        ((200, "text/plain", "\u{feff}{\"days\": 1}"), r#"{"days":1}"#),
    ] {
        assert_eq!(call(json!({ "member": "m" }), answer).0.model_text(), told);
    }
}

#[test]
fn only_a_clear_refusal_is_without_effect_and_no_body_reaches_the_model() {
    for (status, had_no_effect) in [(404, true), (422, true), (409, false), (302, false), (503, false)] {
        let (outcome, _) = call(json!({ "member": "m" }), (status, JSON, r#"{"key": "secret"}"#));
        let told = outcome.model_text();
        assert!(told.contains(&status.to_string()) && !told.contains("secret"), "{told}");
        let Outcome::Failed(failed) = outcome else { panic!("{status}") };
        assert_eq!(failed.error().had_no_effect(), had_no_effect, "{status}");
        let cause = failed.error().cause().unwrap().downcast_ref::<aicf_http::StatusError>().unwrap();
        assert!(cause.body.contains("secret"));
    }
}

#[test]
fn a_success_that_cannot_be_read_has_still_run() {
    for body in [r#"{"days": "many"}"#, r#"{"days": 1"#, r#"{"days": 1, "days": 2}"#] {
        let (outcome, _) = call(json!({ "member": "m" }), (200, JSON, body));
        assert!(matches!(outcome, Outcome::InvalidOutput(_)), "{body}: {outcome:?}");
    }
}
