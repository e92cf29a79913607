//! A manifest that is edited, with no new version, while a call waits.
//!
//! Each edit would need generated types of its own, so these go through the gate that those types use.

use std::sync::atomic::{AtomicUsize, Ordering};

use aicf_core::json::parse_json;
use aicf_runtime::__private::engine::{HostParts, Job, Output, PresentedApproval, pass, resumed_job};
use aicf_runtime::{AutonomyTier, Context, Options, Outcome, PendingCall};
use aicf_tools::Bundle;
use pollster::block_on;

use crate::bank::{granted, now, pending};
use crate::scratch;

const RULE: &str = "{ rule: many, reason: Why., when: args.copies > 10 }";

fn context() -> Context {
    Context::new(AutonomyTier::A2).user("u1").permissions(["book.read"])
}

/// Makes a new call or resumes `held`, and gives the outcome and the number of the handler's runs.
fn run(changes: &str, held: Option<&PendingCall>) -> (Outcome, usize) {
    let base = format!(
        "capability_type: workflow_step\naudit: true\nidempotency: {{ required: true, key_fields: [copies] }}\npolicy: {{ approval_required_if: [{RULE}] }}"
    );
    let folder =
        scratch::folder([("capabilities/find.yaml", scratch::manifest(&format!("{base}\n{changes}")))]);
    let bundle = Bundle::load(folder.path()).unwrap();
    let runs = AtomicUsize::new(0);
    let gate = bundle.catalog().gate();
    let job = match held {
        Some(held) => resumed_job(gate, held, context()),
        None => Job::of_application(
            gate,
            0,
            parse_json(r#"{"copies": 50}"#).unwrap(),
            context(),
            Options::default(),
        ),
    };
    let handler = |_| -> std::pin::Pin<Box<dyn Future<Output = _> + Send>> {
        runs.fetch_add(1, Ordering::SeqCst);
        Box::pin(async { Ok(Output::unspecified()) })
    };
    let presented = held.map(|held| {
        let approval = held.clone().approve(&context().user("r1")).unwrap().unwrap();
        PresentedApproval::new(approval, now(), granted)
    });
    let outcome = block_on(pass(job, presented, Default::default(), &|_, _, _| {
        Some(Ok(HostParts { fact_sources: Vec::new(), handler: Box::new(handler) }))
    }));
    (outcome, runs.into_inner())
}

fn rules(rules: &str) -> String {
    format!("policy: {{ approval_required_if: [{rules}] }}")
}

#[test]
fn an_edit_to_what_was_reviewed_pends_the_call_again_under_its_id() {
    let held = pending(run("", None).0);
    let edits = [
        "commit: true".to_owned(),
        "prepare: true".to_owned(),
        "risk_tier: medium".to_owned(),
        "writes_data: true".to_owned(),
        rules("{ rule: many, reason: Why., when: args.copies > 11 }"),
        rules("{ rule: many, reason: Why., when: args.copies > 10, reviewers: { count: 1 } }"),
        rules(&format!("{RULE}, {{ rule: many, reason: Fraud., when: args.copies == 50 }}")),
        format!("policy: {{ approval_required: true, approval_required_if: [{RULE}] }}"),
    ];
    for edit in edits {
        let (outcome, runs) = run(&edit, Some(&held));
        let again = pending(outcome);
        assert_eq!((runs, again.id(), again.approval()), (0, held.id(), None), "{edit}");
        assert_eq!(run(&edit, Some(&again)).1, 1, "{edit}");
    }
}

#[test]
fn an_edit_to_wording_or_layout_does_not() {
    let held = pending(run("", None).0);
    for edit in [
        "summary: Other.".to_owned(),
        rules("{ rule: many, reason: Other., when: 'args.copies>10 // a lot' }"),
    ] {
        assert_eq!(run(&edit, Some(&held)).1, 1, "{edit}");
    }
}
