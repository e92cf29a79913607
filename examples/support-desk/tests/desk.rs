//! Runs the program, and tests the handlers through application calls.

use std::process::Command;
use std::time::SystemTime;

use aicf_runtime::{Outcome, Provider};
use pollster::block_on;
use support_desk::tools::REGISTRY;
use support_desk::tools::support::refund::{commit_case, prepare_case};
use support_desk::{App, application_context, model_context};

#[test]
fn the_program_shows_a_success_a_refusal_a_denial_and_a_pending_call() {
    let run = Command::new(env!("CARGO_BIN_EXE_support-desk")).output().unwrap();
    assert!(run.status.success());
    let text = String::from_utf8(run.stdout).unwrap();
    assert!(text.contains("support.refund.commit_case: restricted"), "{text}");

    let answers: Vec<_> = text.lines().filter(|line| line.contains("model gets:")).collect();
    let expected = ["The teapot arrived cracked", "invalid_arguments", "\"denied\"", "approval_required"];
    assert_eq!(answers.len(), expected.len(), "{text}");
    for (answer, expected) in answers.iter().zip(expected) {
        assert!(answer.contains(expected), "{answer}");
    }
}

#[test]
fn a_prepared_refund_is_paid_once_it_is_approved_and_only_in_its_own_tenant() {
    let app = App::default();
    let toolset = REGISTRY.toolset(Provider::Mcp, &model_context());
    let arguments = r#"{"ticket_id": "TCK-1001", "amount_cents": 2500, "reason": "damaged"}"#;
    let prepared = block_on(toolset.call("aicf_support_refund_prepare_case", arguments).dispatch(&app));
    let case_id = &prepared.output::<prepare_case::Capability>().unwrap().case_id;

    for (tenant, refunded_cents) in [("t2", 0), ("t1", 2500)] {
        let context = application_context().tenant(tenant);
        let commit = || {
            REGISTRY
                .call::<commit_case::Capability>(commit_case::Input { case_id: case_id.clone() }, &context)
        };
        let Outcome::Pending(mut pending) = block_on(commit().dispatch(&app)) else {
            panic!("a commit needs approval")
        };
        assert_eq!(app.refunded_cents(), 0);

        let approval = pending
            .approve(&application_context().user("supervisor").tenant(pending.tenant_id().unwrap()))
            .unwrap()
            .unwrap();
        let approved = commit().approval(approval, SystemTime::now(), |_| async { Ok(()) });
        assert!(block_on(approved.dispatch(&app)).did_run());
        assert_eq!(app.refunded_cents(), refunded_cents);
    }
}
