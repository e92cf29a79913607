//! Checks the references between manifests, such as a `commit_capability_id` or an eval's
//! `capability_under_test`.

use std::collections::{BTreeMap, HashSet};

use aicf_core::text::{backticked, nearest, suggestion};

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::load::Files;
use crate::manifest::FileFormat;
use crate::manifest::capability::Capability;
use crate::manifest::eval::Eval;
use crate::manifest::scorer::listed_expectation;
use crate::resolve::{Manifest, Resolved};
use crate::source::Spot;

/// A suggestion compares a name with every id, so only the first few mistakes get one.
const MAX_SUGGESTIONS: usize = 200;

struct Links<'a> {
    files: &'a Files,
    capabilities: BTreeMap<&'a str, &'a Manifest<Capability>>,
    /// The ids of the capability files that were dropped for errors. `None` stands for a file whose id could
    /// not be read.
    unreadable: HashSet<Option<&'a str>>,
    problems: &'a mut Problems,
}

pub(super) fn check(
    files: &Files,
    manifests: Vec<&Manifest<Capability>>,
    bundle: &Resolved,
    problems: &mut Problems,
) {
    let capabilities = manifests.iter().map(|manifest| (manifest.id.as_str(), *manifest)).collect();
    let mut links = Links { files, capabilities, unreadable: HashSet::new(), problems };
    let ids = files.of_format(FileFormat::Capability).map(|entry| entry.id());
    links.unreadable = ids.filter(|id| id.and_then(|id| links.find(id)).is_none()).collect();

    for capability in manifests {
        links.check_commit(capability);
        for list in capability.spot.get("evals").iter().flat_map(Spot::members) {
            list.1.items().for_each(|path| links.check_eval_path(&path));
        }
    }
    for entity in &bundle.entities {
        for id in entity.spot.items_at("allowed_actions") {
            links.expect(&id, Code::UnknownAllowedAction);
        }
    }
    bundle.evals.iter().for_each(|eval| links.check_eval(eval));
}

impl<'a> Links<'a> {
    fn find(&self, id: &str) -> Option<&'a Manifest<Capability>> {
        self.capabilities.get(id).copied()
    }

    fn check_eval(&mut self, eval: &Manifest<Eval>) {
        if let Some(id) = eval.spot.get("capability_under_test") {
            self.expect(&id, Code::UnknownCapabilityUnderTest);
        }
        let references = eval.expected.references();
        for id in references.iter().filter_map(|(path, _)| eval.spot.find(&format!("expected.{path}"))) {
            self.expect(&id, Code::UnknownCapability);
        }
        if eval.expected.refusal.as_ref().is_some_and(|refusal| !refusal.required)
            && let Some(phrases) = eval.spot.find("expected.refusal.reason_contains")
            && phrases.items().next().is_some()
        {
            self.problems
                .add(
                    Code::UnusedKey,
                    &phrases.key(),
                    "`reason_contains` is not checked, since no refusal is required",
                )
                .help("set `required: true`, or remove it");
        }
        for scorer in eval.spot.items_at("scorers").iter().filter_map(|scorer| scorer.get("type")) {
            if let Err(unusable) = listed_expectation(scorer.json().text(), &eval.expected) {
                self.problems.add(unusable.code, &scorer, unusable.message).help(unusable.help);
            }
        }
    }

    /// The capability that `reference` names. If there is none, that is reported, unless the reference may
    /// mean a capability file that was dropped for an error.
    fn expect(&mut self, reference: &Spot, code: Code) -> Option<&'a Manifest<Capability>> {
        let id = reference.json().text();
        let found = self.find(id);
        let may_be_unreadable = || {
            self.unreadable.contains(&None)
                || self.unreadable.contains(&Some(id))
                || nearest(id, self.unreadable.iter().flatten().copied()).is_some()
        };
        if found.is_none() && !may_be_unreadable() {
            let known = self.capabilities.keys().copied();
            let help = if self.problems.count() < MAX_SUGGESTIONS {
                suggestion(id, known, "the capabilities are")
            } else {
                "add that capability, or correct the id".to_owned()
            };
            self.problems
                .add(code, reference, format!("the bundle has no capability {}", backticked(id)))
                .help(help);
        }
        found
    }

    fn check_commit(&mut self, prepare: &Manifest<Capability>) {
        let Some(reference) = prepare.spot.find("lifecycle.commit_capability_id") else { return };
        let Some(commit) = self.expect(&reference, Code::InvalidCommitCapabilityReference) else { return };
        if !commit.lifecycle.commit {
            self.problems
                .add(
                    Code::InvalidCommitCapabilityReference,
                    &reference,
                    format!("{} does not commit anything", backticked(&commit.id)),
                )
                .help("name a capability with `lifecycle.commit: true`");
        } else if prepare.lifecycle.prepare
            && prepare.policy.approval_required
            && !commit.policy.approval_required
        {
            let message = format!(
                "`approval_required` never holds up a prepare, and its commit {} does not have it",
                backticked(&commit.id)
            );
            self.problems
                .add(Code::ApprovalNotEnforced, &prepare.spot.nearest("policy.approval_required"), message)
                .help("set `policy.approval_required: true` on the commit capability");
        }
    }

    fn check_eval_path(&mut self, reference: &Spot) {
        let path = reference.json().text();
        if self
            .files
            .resolve(&reference.file, path)
            .is_some_and(|entry| entry.format == Some(FileFormat::Eval))
        {
            return;
        }
        let names = self
            .files
            .of_format(FileFormat::Eval)
            .take(MAX_SUGGESTIONS)
            .filter_map(|entry| entry.relative.rsplit('/').next());
        let hint = nearest(path.rsplit('/').next().unwrap_or(path), names)
            .map_or_else(String::new, |name| format!("; did you mean {}?", backticked(name)));
        self.problems
            .add(
                Code::MissingReference,
                reference,
                format!("{} is not an eval of this bundle", backticked(path)),
            )
            .help(format!("give the path of a file under `evals`, relative to this manifest{hint}"));
    }
}
