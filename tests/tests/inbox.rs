//! What scenarios cannot show of the journal: listing, workers, news and stored events.
#![cfg(test)]

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use aicf_journal::{Answer, CallState, Inbox, InboxError, Page};
use aicf_runtime::{AutonomyTier, Clock, Context, Outcome, PendingCall, ReasonCode};
use aicf_tests::payroll::tools::REGISTRY;
use aicf_tests::payroll::tools::staff::employee::list;
use aicf_tests::payroll::{Payroll, SALARY, manager, toolset};
use serde_json::{Value, json};

async fn hold(app: &Payroll, context: &Context, employee: &str) -> PendingCall {
    let outcome = app.raise(context, employee, 500).await;
    let Outcome::Pending(pending) = outcome else { panic!("{outcome}") };
    pending
}

async fn run_next(app: &Payroll) -> Option<Outcome> {
    Some(app.inbox().next_approved().await.unwrap()?.run(&manager("u1")).await)
}

fn outcomes(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["outcome"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_reviewer_pages_through_only_what_they_can_approve() {
    let app = Payroll::default();
    let mut expected = Vec::new();
    for number in 0..7 {
        expected.push(hold(&app, &manager("u1"), &number.to_string()).await.id().to_owned());
        hold(&app, &manager("u1").tenant("t2"), &number.to_string()).await;
    }
    app.inbox().approve(&expected.remove(2), &manager("u2")).await.unwrap();

    let (mut listed, mut page) = (Vec::new(), Some(Page::default()));
    while let Some(from_link) = page.map(|page| page.to_string().parse::<Page>().unwrap()) {
        let listing = app.inbox().list_for(&manager("u2"), from_link.size(4)).await.unwrap();
        listed.push(listing.iter().map(|call| call.id().to_owned()).collect::<Vec<_>>());
        page = listing.next_page();
    }
    assert_eq!(listed, [&expected[..4], &expected[4..]]);
    let unqualified = Context::new(AutonomyTier::A2).user("u3").tenant("t1");
    assert!(app.inbox().list_for(&unqualified, Page::default()).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_call_that_cannot_start_comes_back_after_a_minute_until_its_deadline() {
    let app = Payroll::default();
    let call = hold(&app, &manager("u1"), "ada").await;
    app.inbox().approve(call.id(), &manager("u2")).await.unwrap();
    app.is_directory_down.store(true, SeqCst);
    for minute in 0..3 {
        app.minutes.store(minute, SeqCst);
        let outcome = run_next(&app).await.unwrap();
        assert!(outcome.decision().has_reason(ReasonCode::FactsUnavailable));
        assert!(outcome.model_text().contains("will be tried again"), "{}", outcome.model_text());
        assert!(run_next(&app).await.is_none());
        assert!(app.inbox().news(&manager("u1")).await.unwrap().is_empty());
    }
    app.minutes.store(7 * 24 * 60, SeqCst);
    assert!(run_next(&app).await.is_none());
    let events = app.inbox().events_of(call.id()).await.unwrap();
    assert_eq!(outcomes(&events), ["pending", "approved", "denied", "denied", "denied", "expired"]);
    assert!(
        app.inbox().news(&manager("u1")).await.unwrap()[0].decision().has_reason(ReasonCode::ApprovalExpired)
    );
}

#[tokio::test]
async fn a_worker_whose_call_was_taken_over_or_rejected_runs_nothing() {
    let app = Payroll::default();
    let inbox = app.inbox();
    for (employee, runs) in [("ada", 1), ("bob", 1)] {
        let call = hold(&app, &manager("u1"), employee).await;
        inbox.approve(call.id(), &manager("u2")).await.unwrap();
        let slow = inbox.next_approved().await.unwrap().unwrap();
        app.minutes.fetch_add(1, SeqCst);
        match employee {
            "ada" => assert!(run_next(&app).await.unwrap().did_run()),
            _ => drop(inbox.reject(call.id(), &manager("u1"), None).await.unwrap()),
        }
        assert!(slow.run(&manager("u1")).await.decision().has_reason(ReasonCode::ApprovalNotClaimed));
        assert_eq!(app.runs.load(SeqCst), runs);
    }
}

#[tokio::test]
async fn a_review_does_not_count_for_facts_that_the_reviewer_never_saw() {
    let app = Payroll::default();
    let (inbox, pending) = (app.inbox(), hold(&app, &manager("u1"), "ada").await);
    let shown = inbox.list_for(&manager("u3"), Page::default()).await.unwrap()[0].review_id();
    app.grade.store(1, SeqCst);
    let again = inbox.approve_and_run(pending.id(), &manager("u2"), &manager("u1")).await.unwrap();
    assert!(matches!(again, Outcome::Pending(_)));

    assert!(matches!(inbox.approve(&shown, &manager("u3")).await, Err(InboxError::Outdated)));
    assert!(matches!(inbox.answer(&pending, &manager("u1"), Answer::Approve).await, Ok(Outcome::Pending(_))));
    assert_eq!(inbox.call(pending.id()).await.unwrap().state(), CallState::Waiting);
}

#[tokio::test]
async fn news_goes_to_its_own_conversation_until_it_is_acknowledged() {
    let app = Payroll::default();
    let (inbox, privileged) = (app.inbox(), manager("u1").permissions(["salary.read"]));
    let call = hold(&app, &privileged, "ada").await;
    let amended =
        inbox.amend(call.id(), &manager("u2"), &json!({ "employee": "ada", "cents": 400 })).await.unwrap();
    assert!(inbox.next_approved().await.unwrap().unwrap().run(&privileged).await.did_run());
    assert_eq!(outcomes(&inbox.events_of(call.id()).await.unwrap()), ["pending", "amended"]);
    assert_eq!(outcomes(&inbox.events_of(amended.id()).await.unwrap()), ["approved", "started", "completed"]);

    for other in [manager("u2"), manager("u1").conversation("c2"), manager("u1").tenant("t2")] {
        assert!(inbox.news(&other).await.unwrap().is_empty());
    }
    // The result outlasts its window, since the model has not heard it.
    app.minutes.store(48 * 60, SeqCst);
    inbox.delete_before(app.now() - Duration::from_hours(72)).await.unwrap();
    for (context, sees_salary) in [(&privileged, true), (&manager("u1"), false)] {
        let [message] = &toolset(context).reply(&inbox.news(context).await.unwrap())[..] else { panic!() };
        let text = message.to_string();
        assert!(
            ["toolu_1", "raised by 400", "amended_arguments"].iter().all(|part| text.contains(part)),
            "{text}"
        );
        assert_eq!(text.contains(&SALARY.to_string()), sees_salary);
    }
    let dismissed = Context::new(AutonomyTier::A2).user("u1").tenant("t1").conversation("c1");
    let text = inbox.news(&dismissed).await.unwrap()[0].model_text();
    assert!(text.contains("did run") && !text.contains("raised by"), "{text}");
    inbox.acknowledge(&inbox.news(&privileged).await.unwrap()).await.unwrap();
    assert!(inbox.news(&privileged).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_process_that_lacks_the_tool_neither_lists_nor_takes_nor_ends_its_calls() {
    let app = Payroll::default();
    let (waiting, approved) =
        (hold(&app, &manager("u1"), "ada").await, hold(&app, &manager("u1"), "bob").await);
    app.inbox().approve(approved.id(), &manager("u2")).await.unwrap();
    let older = Inbox::new(&REGISTRY.only::<list::Capability>(), &app);
    for minutes in [0, 8 * 24 * 60] {
        app.minutes.store(minutes, SeqCst);
        assert!(older.list_for(&manager("u2"), Page::default()).await.unwrap().is_empty());
        assert!(older.next_approved().await.unwrap().is_none());
        assert!(older.approve(waiting.id(), &manager("u2")).await.is_err());
    }
    assert_eq!(outcomes(&older.events_of(waiting.id()).await.unwrap()), ["pending"]);
}

#[tokio::test]
async fn silence_ends_a_call_unless_it_was_waiting_already() {
    let app = Payroll::default();
    let (first, repeat) = (hold(&app, &manager("u1"), "ada").await, hold(&app, &manager("u1"), "ada").await);
    let inbox = app.inbox();
    assert!(matches!(inbox.answer(&repeat, &manager("u1"), Answer::Silence).await, Ok(Outcome::Pending(_))));
    for answer in [Answer::Silence, Answer::Approve] {
        let outcome = inbox.answer(&first, &manager("u1"), answer).await.unwrap();
        assert!(outcome.decision().has_reason(ReasonCode::ApprovalExpired), "{outcome}");
    }
    assert!(inbox.news(&manager("u1")).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_call_that_is_cancelled_as_it_starts_never_runs_and_can_be_made_again() {
    // The gate asks twice: while it decides, and once the start has been stored.
    for times_asked in 0..2 {
        let app = Payroll::default();
        let cancelling = || {
            let asked = std::sync::atomic::AtomicUsize::new(0);
            manager("u1").cancelled_when(move || asked.fetch_add(1, SeqCst) >= times_asked)
        };
        let call = hold(&app, &manager("u1"), "ada").await;
        let resumed = app.inbox().approve_and_run(call.id(), &manager("u2"), &cancelling()).await.unwrap();
        app.grade.store(9, SeqCst);
        for outcome in [resumed, app.raise(&cancelling(), "ada", 500).await] {
            assert!(outcome.decision().has_reason(ReasonCode::Cancelled), "{outcome}");
        }
        app.minutes.store(60, SeqCst);
        assert!(run_next(&app).await.is_none());
        assert!(app.raise(&manager("u1"), "ada", 500).await.did_run());
        assert_eq!(app.runs.load(SeqCst), 1);
    }
}

#[tokio::test]
async fn two_adopted_copies_of_one_request_run_once_and_a_spent_one_is_refused() {
    let (app, elsewhere) = (Payroll::default(), [Payroll::default(), Payroll::default(), Payroll::default()]);
    let inbox = app.inbox();
    for other in &elsewhere[..2] {
        let mut call = hold(other, &manager("u1"), "ada").await;
        drop(call.approve(&manager("u2")).unwrap());
        inbox.adopt(call).await.unwrap();
    }
    assert!(run_next(&app).await.unwrap().did_run());
    assert!(run_next(&app).await.unwrap().decision().has_reason(ReasonCode::KeyConflict));

    let spent = hold(&elsewhere[2], &manager("u1"), "bob").await;
    let journal = aicf_runtime::Journaled::journal(&app);
    aicf_runtime::Store::spend(journal.store(), spent.id().to_owned()).await.unwrap();
    assert!(matches!(inbox.adopt(spent).await, Err(InboxError::Spent)));
}

#[tokio::test]
async fn stored_events_say_why_and_stay_within_their_tenant_and_time() {
    let app = Payroll::default();
    let (inbox, start) = (app.inbox(), app.now());
    let unpermitted = Context::new(AutonomyTier::A2).user("u1").tenant("t1");
    drop(app.raise(&unpermitted, "ada", 5).await);
    drop(app.raise(&unpermitted.clone().tenant("t2"), "ada", 5).await);
    app.minutes.store(1, SeqCst);
    inbox.approve_and_remember(hold(&app, &manager("u1"), "ada").await.id(), &manager("u2")).await.unwrap();
    drop(run_next(&app).await);
    app.minutes.store(25 * 60, SeqCst);
    // No schema admits this tenure, but only a shadow rule reads it.
    app.tenure.store(-1, SeqCst);
    assert!(app.raise(&manager("u1"), "ada", 900).await.did_run());

    let first_minute =
        inbox.events(Some("t1"), start..start + Duration::from_secs(60), Page::default()).await.unwrap();
    assert_eq!(
        first_minute.iter().map(|event| &event["reasons"]).collect::<Vec<_>>(),
        [&json!(["missing_permission"])]
    );
    let last = inbox
        .events(Some("t1"), app.now()..app.now() + Duration::from_secs(1), Page::default())
        .await
        .unwrap();
    let [grant] = &inbox.grants_of(&manager("u2"), Page::default()).await.unwrap()[..] else { panic!() };
    assert_eq!(last[1]["grants"], json!([grant.id()]));
    assert_eq!(last[1]["shadow"], json!([{ "rule": "newcomer", "effect": "deny", "undecided": true }]));

    assert!(inbox.grants_of(&manager("u3"), Page::default()).await.unwrap().is_empty());
    assert_eq!(
        inbox.revoke(grant.id(), &manager("u1").tenant("t2")).await.unwrap_err().code(),
        "other_tenant"
    );
}
