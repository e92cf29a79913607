//! The `tracing` feature.

use std::cell::RefCell;
use std::fmt::Debug;
use std::sync::Once;

use aicf_runtime::Outcome;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::bank::*;

thread_local! {
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

fn note(field: &Field, value: &dyn Debug) {
    LINES.with_borrow_mut(|lines| lines.push(format!("{field}={value:?}")));
}

/// Writes down every span and field, for the thread that made it.
struct Recorder;

impl Subscriber for Recorder {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, span: &Attributes<'_>) -> Id {
        LINES.with_borrow_mut(|lines| lines.push(span.metadata().name().to_owned()));
        span.record(&mut note);
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, values: &Record<'_>) {
        values.record(&mut note);
    }

    fn event(&self, event: &Event<'_>) {
        event.record(&mut note);
    }

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}

fn traced(dispatch: impl FnOnce() -> Outcome) -> Vec<String> {
    // Global, since a scoped subscriber misses a span that another test's thread reaches first.
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| tracing::subscriber::set_global_default(Recorder).unwrap());
    tracing::callsite::rebuild_interest_cache();
    LINES.take();
    drop(dispatch());
    LINES.take()
}

#[test]
fn a_call_gets_one_span_with_the_manifests_attributes() {
    let expected = [
        "aicf.call",
        r#"capability="bank.account.read""#,
        r#"operation="invoke""#,
        r#"attributes="{\"team\":\"ledger\"}""#,
        r#"status="allowed""#,
        r#"outcome="completed""#,
    ];
    let mut lines = traced(|| Bank::default().dispatch(READ, r#"{"account": "A-1"}"#));
    // `operating.rs` reads the others back through OpenTelemetry.
    lines.retain(|line| !line.starts_with("gen_ai.") && !line.starts_with("otel."));
    assert_eq!(lines, expected);
}

#[test]
fn no_span_holds_an_argument_an_output_or_an_error() {
    let arguments = format!(r#"{{"account": "{SECRET}", "amount": 5}}"#);
    let invalid = format!(r#"{{"{SECRET}": 1}}"#);
    let held = Bank::flagged().hold(&arguments);
    let dispatched = |bank: Bank| traced(|| bank.dispatch(PREPARE, &arguments));
    let spans = [
        (dispatched(Bank::default()), "completed"),
        (dispatched(Bank::frozen()), "denied"),
        (dispatched(Bank::flagged()), "approval_required"),
        (dispatched(Bank::with(Fault::HandlerFails)), "handler_failed"),
        (dispatched(Bank::with(Fault::OutputTooLong)), "invalid_output"),
        (traced(|| Bank::default().dispatch(PREPARE, &invalid)), "invalid_arguments"),
        (traced(|| Bank::default().dispatch(SECRET, &arguments)), "unknown_tool"),
        (traced(|| Bank::flagged().resume(&held, &held.approved(), &model())), "completed"),
    ];
    for (lines, outcome) in spans {
        let text = lines.join(" ");
        assert!(text.contains(&format!("outcome=\"{outcome}\"")), "{text}");
        assert_eq!(text.matches("aicf.call").count(), 1, "{text}");
        assert!(!text.contains(SECRET) && !text.contains("receipt-1"), "{text}");
    }
}
