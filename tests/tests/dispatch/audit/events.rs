//! The observer gets one event for each call, however it ends.

use std::pin::pin;
use std::sync::{Mutex, Once};
use std::task::{Context as TaskContext, Waker};

use aicf_runtime::{Context, ErrorCode, Event, EventOutcome, Outcome};
use pollster::block_on;
use serde_json::json;

use crate::bank::*;

static EVENTS: Mutex<Vec<Event>> = Mutex::new(Vec::new());

/// The events of `work`, which other tests' calls are told from by the conversation.
fn observed<T>(conversation: &str, work: impl FnOnce(&Context) -> T) -> (T, Vec<Event>) {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        REGISTRY.set_observer(|event: &Event| EVENTS.lock().unwrap().push(event.clone())).unwrap()
    });
    let result = work(&model().conversation(conversation));
    let events = EVENTS
        .lock()
        .unwrap()
        .extract_if(.., |event| event.conversation_id.as_deref() == Some(conversation))
        .collect();
    (result, events)
}

fn outcomes(events: &[Event]) -> Vec<EventOutcome> {
    events.iter().map(|event| event.outcome).collect()
}

#[test]
fn each_end_gives_one_event() {
    let cases = [
        (Bank::default(), SMALL, EventOutcome::Completed),
        (Bank::default(), "{", EventOutcome::Refused),
        (Bank::default(), LARGE, EventOutcome::Pending),
        (Bank::frozen(), SMALL, EventOutcome::Denied),
        (Bank::with(Fault::FactsFail), SMALL, EventOutcome::Denied),
        (Bank::with(Fault::HandlerFails), SMALL, EventOutcome::Failed),
        (Bank::with(Fault::OutputTooLong), SMALL, EventOutcome::InvalidOutput),
    ];
    for (bank, arguments, expected) in cases {
        let (_, events) =
            observed("ends", |context| block_on(call(context, PREPARE, arguments).dispatch(&bank)));
        assert_eq!(outcomes(&events), [expected]);
    }
    assert!(REGISTRY.set_observer(|_: &Event| {}).is_err());
}

#[test]
fn a_panic_is_a_failure_that_the_model_is_told_of() {
    let bank = Bank::with(Fault::HandlerPanics);
    let (outcome, events) =
        observed("panic", |context| block_on(call(context, PREPARE, SMALL).dispatch(&bank)));
    assert_eq!((outcomes(&events), bank.runs()), (vec![EventOutcome::Failed], 1));
    assert_eq!(outcome.model_error().unwrap().code, ErrorCode::HandlerFailed);
    assert!(!outcome.model_text().contains(SECRET));
}

#[test]
fn a_future_that_is_dropped_midway_gives_one_event() {
    let bank = Bank::with(Fault::HandlerHangs);
    let ((), events) = observed("drop", |context| {
        let dispatch = pin!(call(context, PREPARE, SMALL).dispatch(&bank));
        assert!(dispatch.poll(&mut TaskContext::from_waker(Waker::noop())).is_pending());
    });
    assert_eq!((outcomes(&events), bank.runs()), (vec![EventOutcome::Dropped], 1));
}

#[test]
fn a_resumed_call_names_its_user_its_reviewer_and_its_result() {
    let bank = Bank::default();
    let (held, events) = observed("review", |context| {
        let held = pending(block_on(call(context, PREPARE, LARGE).dispatch(&bank)));
        assert!(matches!(bank.resume(&held, &held.approved(), context), Outcome::Completed(_)));
        drop(rejected(&held));
        held
    });
    assert_eq!(outcomes(&events), [EventOutcome::Pending, EventOutcome::Completed, EventOutcome::Denied]);
    let event = json!(events[1]);
    assert_eq!(
        (&event["userId"], &event["reviewers"], &event["pendingId"]),
        (&json!("u1"), &json!(["r1"]), &json!(held.id()))
    );
    assert_eq!(event["input"], json!({ "account": "string", "amount": "number", "currency": "string" }));
    assert_eq!(event["output"], json!({ "receipt": "string" }));
}
