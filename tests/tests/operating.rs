//! Controls that act on a whole process, so each test here has its own tool or its own subscriber.
#![cfg(test)]

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

use aicf_runtime::{Allowed, ErrorCode, Event, EventOutcome, Handler, Outcome, ReasonCode};
use aicf_tests::payroll::tools::REGISTRY;
use aicf_tests::payroll::tools::staff::salary::raise;
use aicf_tests::payroll::{Payroll, manager, toolset};
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::trace::{InMemorySpanExporter, SdkTracerProvider};
use serde_json::json;
use tracing_subscriber::layer::SubscriberExt;

#[tokio::test]
async fn a_tool_that_is_switched_off_after_its_approval_runs_once_it_is_on_again() {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let of_raises = move |event: &Event| {
        log.lock().unwrap().extend((event.user_id.as_deref() == Some("u1")).then(|| event.clone()))
    };
    REGISTRY.set_observer(of_raises).unwrap();
    let (app, context) = (Payroll::default(), manager("u1"));
    let (inbox, earlier_toolset) = (app.inbox(), toolset(&context));
    let Outcome::Pending(call) = app.raise(&context, "ada", 500).await else { panic!() };
    let Outcome::Pending(_) = app.raise(&context, "bob", 500).await else { panic!() };
    inbox.amend(call.id(), &manager("u2"), &json!({ "employee": "ada", "cents": 400 })).await.unwrap();

    assert!(REGISTRY.set_disabled(["staff.salary.rise"]).is_err());
    REGISTRY.set_disabled(["staff.salary.raise"]).unwrap();
    assert!(toolset(&context).tool("staff_salary_raise").is_none());
    let input = || raise::Input { employee: "eve".to_owned(), cents: 1 };
    for outcome in [
        inbox.next_approved().await.unwrap().unwrap().run(&context).await,
        earlier_toolset.call("staff_salary_raise", &json!(input())).dispatch(&app).await,
        REGISTRY.call::<raise::Capability>(input(), &context).dispatch(&app).await,
    ] {
        assert!(outcome.decision().has_reason(ReasonCode::SwitchedOff), "{outcome}");
    }
    assert_eq!(app.raise(&context, "eve", 1).await.model_error().unwrap().code, ErrorCode::UnknownTool);
    assert_eq!(events.lock().unwrap().last().unwrap().reasons, [ReasonCode::SwitchedOff]);
    assert_eq!(app.runs.load(SeqCst), 0);

    REGISTRY.set_disabled([""; 0]).unwrap();
    app.minutes.store(1, SeqCst);
    assert!(inbox.next_approved().await.unwrap().unwrap().run(&context).await.did_run());
    app.minutes.store(7 * 24 * 60, SeqCst);
    for _ in 0..2 {
        assert_eq!(inbox.news(&context).await.unwrap().len(), 2);
    }
    use EventOutcome::*;
    let outcomes: Vec<_> = events.lock().unwrap().iter().map(|event| event.outcome).collect();
    assert_eq!(outcomes, [Pending, Pending, Amended, Denied, Denied, Denied, Refused, Completed, Expired]);
}

#[test]
fn opentelemetry_reads_the_spans_names() {
    let exporter = InMemorySpanExporter::default();
    let provider = SdkTracerProvider::builder().with_simple_exporter(exporter.clone()).build();
    let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer("test"));
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(layer)).unwrap();
    tracing::callsite::rebuild_interest_cache();
    for arguments in ["{}", "[]"] {
        let call = toolset(&manager("traced").conversation("c7")).call("staff_employee_list", arguments);
        drop(pollster::block_on(call.with_id("toolu_7").dispatch(&Payroll::default())));
    }

    let mut spans = exporter.get_finished_spans().unwrap();
    spans.retain(|span| span.name == "execute_tool staff_employee_list");
    let keys = [
        "gen_ai.operation.name",
        "gen_ai.tool.name",
        "gen_ai.tool.call.id",
        "gen_ai.conversation.id",
        "error.type",
    ];
    let values = spans.iter().map(|span| {
        keys.map(|key| {
            span.attributes
                .iter()
                .find(|pair| pair.key.as_str() == key)
                .map_or(String::new(), |pair| pair.value.to_string())
        })
    });
    let with_error = |error| ["execute_tool", "staff_employee_list", "toolu_7", "c7", error];
    assert_eq!(values.collect::<Vec<_>>(), [with_error(""), with_error("invalid_arguments")]);
}

#[tokio::test]
async fn a_handler_is_tested_alone_and_facts_serialize() {
    let input = raise::Input { employee: "ada".to_owned(), cents: 5 };
    let call = Allowed::<raise::Capability>::for_test(input, &manager("tester"));
    let call = call.with_facts(raise::Facts { grade: Some(3), tenure: None }).with_idempotency_key("k1");
    assert_eq!((call.facts().grade, call.idempotency_key()), (Some(3), Some("k1")));
    assert_eq!(Payroll::default().handle(call).await.unwrap().receipt, "raised by 5");
    assert_eq!(json!(raise::Facts { grade: Some(3), tenure: None }), json!({ "grade": 3, "tenure": null }));
}
