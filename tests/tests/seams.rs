//! Where features meet: retries with totals, amendments with retries, shadow rules with history, and hidden fields
//! with stored results.
#![cfg(test)]

#[expect(dead_code, reason = "only the folder is needed here")]
mod scratch;

use std::future::ready;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{SystemTime, UNIX_EPOCH};

use aicf_core::json::parse_json;
use aicf_journal::{Inbox, Journal, Page};
use aicf_runtime::__private::engine::{BoxFuture, HostParts, Job, Output, Services, pass};
use aicf_runtime::__private::storage::{Session, Storage, Upkeep};
use aicf_runtime::{AutonomyTier, Clock, Context, HandlerError, MemoryStore, Provider};
use aicf_tools::{Bundle, scenarios};
use serde_json::{Value, json};

const PAY: &str = r#"
id: bank.order.pay
capability_type: write_commit
risk_tier: medium
model_description: Pay.
authorization: { permissions: [pay] }
input_schema:
  type: object
  required: [order, amount]
  properties: { order: { type: string, format: email }, amount: { type: string, format: decimal, minimum: 0 } }
idempotency: { key_fields: [order] }
records: { before: { paid: args.amount } }
policy:
  approval_required: false
  deny_if: [{ rule: budget, reason: Spent., when: "tenant.paid.this('day').sum() + args.amount > 1000" }]
  approval_required_if:
    - { rule: large, reason: Large., when: args.amount > 800, reviewers: { permission: pay, amend: [order, amount] } }
"#;

fn load(manifest: &str, scenarios: &str) -> Bundle {
    let files = [
        ("aicf.yaml", "journal: true"),
        ("capabilities/pay.yaml", manifest),
        ("scenarios/pay.yaml", scenarios),
    ];
    Bundle::load(scratch::folder(files.into_iter().filter(|(_, text)| !text.is_empty())).path()).unwrap()
}

/// Runs one scenario, which must pass, and gives its steps as they are reported.
fn play(manifest: &str, steps: &Value) -> Value {
    let context = json!({ "autonomyTier": "A2", "userId": "u1", "tenantId": "t1", "permissions": ["pay"] });
    let file = json!({ "scenarios": [{ "name": "one", "context": context, "steps": steps }] });
    let report = scenarios::run(&load(manifest, &file.to_string()), Provider::Mcp);
    assert!(report.passed(), "{report}");
    json!(report)["scenarios"][0]["steps"].take()
}

fn pay(order: &str, amount: &str, expect: &str) -> Value {
    let mut step =
        json!({ "call": "bank.order.pay", "args": { "order": order, "amount": amount }, "expect": expect });
    if expect == "failed" {
        step["handler"] = json!("fails");
    }
    step
}

fn approve(step: usize, more: Value) -> Value {
    let mut review = more;
    (review["approve"], review["reviewer"]) =
        (json!(step), json!({ "userId": "u2", "permissions": ["pay"] }));
    review
}

#[test]
fn a_retry_in_another_spelling_has_the_first_attempts_key() {
    let direct = [
        pay("a@x.example", "90", "failed"),
        pay("A@x.example", "90.0", "failed"),
        pay("a@X.example", "90", "completed"),
    ];
    let steps = play(PAY, &json!(direct));
    assert!(
        steps[2]["idempotencyKey"].is_string() && steps[2]["idempotencyKey"] == steps[0]["idempotencyKey"],
        "{steps}"
    );

    let fails = json!({ "handler": "fails", "expect": "failed" });
    let held = [
        pay("a@x.example", "900", "pending"),
        approve(1, fails),
        pay("A@x.example", "900", "pending"),
        approve(3, json!({})),
    ];
    let steps = play(PAY, &json!(held));
    assert_eq!(steps[3]["idempotencyKey"], steps[0]["idempotencyKey"]);
}

#[test]
fn a_failed_attempt_still_counts_if_what_follows_is_another_payment() {
    let fails_as = |order| json!({ "args": { "order": order, "amount": "900" }, "handler": "fails", "expect": "failed" });
    // The attempt that may have been paid was for another order.
    play(
        PAY,
        &json!([
            pay("a@x.example", "900", "pending"),
            approve(1, fails_as("b@x.example")),
            pay("a@x.example", "900", "denied")
        ]),
    );

    // The retry is amended down, although 900 may have been paid.
    let lowered = json!({ "args": { "order": "a@x.example", "amount": "10" } });
    play(
        PAY,
        &json!([
            pay("a@x.example", "900", "pending"),
            approve(1, json!({ "handler": "fails", "expect": "failed" })),
            pay("a@x.example", "900", "pending"),
            approve(3, lowered),
            pay("c@x.example", "500", "denied"),
        ]),
    );
}

#[test]
fn a_record_that_only_a_shadow_rule_reads_takes_no_steps_from_the_call() {
    let manifest = r#"
id: bank.order.pay
capability_type: read_data
model_description: Pay.
authorization: { permissions: [pay] }
input_schema: { type: object, required: [ids], properties: { ids: { type: array, items: { type: integer } } } }
records: { before: { alike: "args.ids.all(a, args.ids.all(b, a == b))", calls: true } }
policy:
  deny_if:
    - { rule: tried, reason: Why., mode: shadow, when: "size(tenant.alike.within('1h')) > 9" }
    - { rule: often, reason: Why., when: "size(tenant.calls.within('1h')) > 9" }
"#;
    play(
        manifest,
        &json!([{ "call": "bank.order.pay", "args": { "ids": vec![7; 1500] }, "expect": "completed" }]),
    );
}

struct SystemClock;

impl Clock for SystemClock {}

/// What the model hears of one payment, whose handler gives a receipt and a fee.
fn told(bundle: &Bundle, journal: &Journal, permissions: &[&str]) -> String {
    let json = |text| parse_json(text).unwrap().into_owned();
    let context =
        Context::new(AutonomyTier::A2).user("u1").tenant("t1").conversation("c1").permissions(permissions);
    let arguments = json(r#"{"order": "a@x.example", "amount": "5"}"#);
    let job = Job::of_application(bundle.catalog().gate(), 0, arguments, context, Default::default());
    let host = || HostParts {
        fact_sources: Vec::new(),
        handler: Box::new(move |_| {
            Box::pin(ready(Ok(Output::new(json(r#"{"receipt": "R1", "fee": "SECRET"}"#)))))
        }),
    };
    let services = Services { clock: Some(&SystemClock), books: Some(("bank", journal)) };
    pollster::block_on(pass(job, None, services, &|_, _, _| Some(Ok(host())))).model_text()
}

#[test]
fn a_stored_field_stays_hidden_once_the_bundle_no_longer_declares_it() {
    let with = |more: &str| {
        load(
            &format!(
                "{PAY}output_schema: {{ type: object, properties: {{ receipt: {{ type: string }}{more} }} }}"
            ),
            "",
        )
    };
    let (hiding, without, journal) =
        (with(", fee: { type: string, x-permission: fees }"), with(""), Journal::default());
    for text in [told(&hiding, &journal, &["pay"]), told(&hiding, &journal, &["pay"])] {
        assert!(text.contains("R1") && !text.contains("SECRET"), "{text}");
    }
    let repeat = told(&without, &journal, &["pay"]);
    assert!(repeat.contains("done already") && !repeat.contains("SECRET"), "{repeat}");
    assert!(told(&without, &journal, &["pay", "fees"]).contains("SECRET"));
}

/// A store that is down while the flag is set.
struct Recovering(MemoryStore, &'static AtomicBool);

impl Storage for Recovering {
    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
    ) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>> {
        if self.1.load(SeqCst) { Box::pin(ready(Err("it is down".into()))) } else { self.0.begin(locks) }
    }

    fn upkeep(&self) -> &Upkeep {
        self.0.upkeep()
    }
}

#[test]
fn a_denial_is_stored_once_the_store_is_back() {
    static IS_DOWN: AtomicBool = AtomicBool::new(true);
    let (bundle, journal) = (load(PAY, ""), Journal::new(Recovering(MemoryStore::default(), &IS_DOWN)));
    assert!(told(&bundle, &journal, &["pay"]).contains("could not be stored"));
    IS_DOWN.store(false, SeqCst);
    assert!(told(&bundle, &journal, &[]).contains("lacks a permission"));

    let inbox =
        Inbox::untyped(&journal, "bank", bundle.catalog().gate(), &SystemClock, Box::new(|_, _| panic!()));
    let events =
        pollster::block_on(inbox.events(Some("t1"), UNIX_EPOCH..SystemTime::now(), Page::default())).unwrap();
    assert_eq!(
        events.iter().map(|event| &event["reasons"]).collect::<Vec<_>>(),
        [&json!(["missing_permission"])]
    );
}
