//! What users stored with a release still opens. More stored calls are in `dispatch/storage`.
#![cfg(test)]

#[expect(dead_code, reason = "only the folder is needed here")]
mod scratch;

use std::collections::BTreeMap;
use std::fs;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use aicf_codegen::__private::{Files, Problems};
use aicf_journal::{Inbox, Journal};
use aicf_runtime::__private::engine::{
    HostParts, Job, Output, PresentedApproval, Services, pass, resumed_job,
};
use aicf_runtime::{AutonomyTier, Clock, Context, Outcome, PendingCall, Provider, Store};
use aicf_tools::Bundle;
use serde_json::Value;

#[test]
fn the_bundles_of_0_1_0_open_whole() {
    let load = |name: &str| Bundle::load(format!("releases/0.1.0/{name}")).unwrap();
    let ids = |bundle: &Bundle| {
        Vec::from_iter(bundle.catalog().capabilities().iter().map(|capability| capability.id.to_string()))
    };
    let desk = load("support-desk");
    assert_eq!(
        ids(&desk),
        ["support.refund.commit_case", "support.refund.prepare_case", "support.ticket.get"]
    );
    assert_eq!((desk.catalog().entities().len(), aicf_tools::eval::evals(&desk).len()), (1, 5));
    assert!(desk.catalog().capabilities()[0].approval_required);

    let awkward = load("awkward");
    assert_eq!(awkward.manifest_count(), 6);
    assert_eq!(awkward.providers(), [Provider::OpenAi, Provider::OpenAiChat, Provider::Mcp]);
    assert!(desk.rust().is_ok() && awkward.rust().is_ok());
}

/// Opens the bundle in `folder`, adding to a copy of it the one line that the report asks for, if any.
fn open(folder: &Path) -> Bundle {
    let report = match Bundle::load(folder) {
        Err(aicf_codegen::Error::Invalid(report)) => report.render(false),
        other => return other.unwrap(),
    };
    let line = report
        .lines()
        .last()
        .filter(|line| line.starts_with("allow: "))
        .unwrap_or_else(|| panic!("{report}"));
    let files = Files::find(folder, &mut Problems::default());
    let mut copy: BTreeMap<_, _> =
        files.entries.iter().map(|file| (&*file.relative, fs::read_to_string(&file.path).unwrap())).collect();
    copy.entry("aicf.yaml").or_default().push_str(line);
    Bundle::load(scratch::folder(copy).path()).unwrap()
}

#[test]
fn every_example_of_each_release_opens_with_at_most_one_more_line() {
    let folders =
        |path| fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let examples: Vec<_> = folders(PathBuf::from("releases")).flat_map(folders).collect();
    assert_eq!(examples.len(), 12);
    for example in examples {
        let manifests = fs::read_dir(example.join("capabilities")).unwrap().count();
        assert_eq!(open(&example).catalog().capabilities().len(), manifests, "{}", example.display());
    }
}

fn host<'a>() -> HostParts<'a> {
    let facts = ready(Ok((vec![("open_chargeback", false.into())], Box::new(()) as _)));
    HostParts {
        fact_sources: vec![Box::pin(facts)],
        handler: Box::new(|_| Box::pin(ready(Ok(Output::unspecified())))),
    }
}

/// Each `stored-call.json` was written by that release's `support-desk`, where a refund had been approved.
#[test]
fn a_call_that_a_release_stored_resumes_under_its_bundle_ten_years_later() {
    for release in ["0.1.0", "0.2.0"] {
        let bundle = open(Path::new(&format!("releases/{release}/support-desk")));
        let stored: Value =
            serde_json::from_slice(&fs::read(format!("releases/{release}/stored-call.json")).unwrap())
                .unwrap();
        let pending: PendingCall = serde_json::from_value(stored["pending"].clone()).unwrap();
        let requester = Context::new(AutonomyTier::A2)
            .user(pending.user_id().unwrap())
            .tenant(pending.tenant_id().unwrap());
        // Such a call asked no permission of its reviewers, and still does not.
        let renewed = pending.clone().approve(&requester.clone().user("anyone")).unwrap().unwrap();
        for approval in [serde_json::from_value(stored["approval"].clone()).unwrap(), renewed] {
            let job = resumed_job(
                bundle.catalog().gate(),
                &pending,
                requester.clone().permissions(["refund.prepare"]),
            );
            let later = SystemTime::now() + Duration::from_hours(10 * 365 * 24);
            let presented = PresentedApproval::new(approval, later, |_| ready(Ok(())));
            let outcome = pollster::block_on(pass(job, Some(presented), Services::default(), &|_, _, _| {
                Some(Ok(host()))
            }));
            assert!(matches!(outcome, Outcome::Completed(_)), "{release}: {outcome:?}");
        }
    }
}

struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

#[test]
fn the_inbox_adopts_a_call_of_each_format_version_and_runs_it_once() {
    let bundle = open(Path::new("releases/0.2.0/support-desk"));
    let requester = |call: &PendingCall| {
        let context =
            Context::new(AutonomyTier::A2).user(call.user_id().unwrap()).tenant(call.tenant_id().unwrap());
        context.permissions(["refund.prepare", "refund.approve"])
    };
    let stored = |release: &str| -> PendingCall {
        let file: Value =
            serde_json::from_slice(&fs::read(format!("releases/{release}/stored-call.json")).unwrap())
                .unwrap();
        serde_json::from_value(file["pending"].clone()).unwrap()
    };
    let first = stored("0.1.0");
    let job = Job::of_application(
        bundle.catalog().gate(),
        bundle.tables().position(first.capability_id()).unwrap(),
        aicf_core::json::parse_json(first.arguments()).unwrap().into_owned(),
        requester(&first),
        Default::default(),
    );
    let Outcome::Pending(third) =
        pollster::block_on(pass(job, None, Services::default(), &|_, _, _| Some(Ok(host()))))
    else {
        panic!()
    };
    assert_eq!(serde_json::json!(third)["format_version"], 3);

    let older = open(Path::new("releases/0.1.0/support-desk"));
    for (bundle, call) in [(&older, first), (&bundle, stored("0.2.0")), (&bundle, third)] {
        let journal = Journal::default();
        let services = Services { clock: Some(&SystemClock), books: Some(("desk", &journal)) };
        let dispatch = Box::new(move |job, presented| {
            Box::pin(async move { pass(job, Some(presented), services, &|_, _, _| Some(Ok(host()))).await })
                as _
        });
        let inbox = Inbox::untyped(&journal, "desk", bundle.catalog().gate(), &SystemClock, dispatch);
        pollster::block_on(async {
            for _ in 0..2 {
                inbox.adopt(call.clone()).await.unwrap();
            }
            assert_eq!(*inbox.call(call.id()).await.unwrap(), call);
            if call.approval().is_none() {
                inbox.approve(call.id(), &requester(&call).user("reviewer")).await.unwrap();
            }
            let outcome = inbox.next_approved().await.unwrap().unwrap().run(&requester(&call)).await;
            assert!(matches!(outcome, Outcome::Completed(_)), "{outcome}");
            assert!(inbox.next_approved().await.unwrap().is_none());
            assert!(journal.store().spend(call.id().to_owned()).await.is_err());
        });
    }
}
