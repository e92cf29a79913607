//! What is valid, but would not do what it seems to. Each finding fails the build, unless `allow` lists its code.

mod comments;
mod conditions;
mod dead_conditions;
mod finding;
mod keywords;
mod records;
mod safeguards;

use std::collections::HashSet;

pub use keywords::check_keywords;

use crate::diagnostic::Problems;
use crate::resolve::{Reading, Resolved};

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    check_keywords(&bundle.schemas, problems);
    comments::check(bundle, problems);
    records::check(bundle, problems);
    bundle.capabilities.iter().for_each(|capability| safeguards::check(bundle, capability, problems));
    check_expressions(bundle, problems);
}

fn check_expressions(bundle: &Resolved, problems: &mut Problems) {
    let permissions = dead_conditions::named_permissions(bundle);
    // A shared policy is visited once for each capability that it applies to.
    let mut reported = HashSet::new();
    for capability in &bundle.capabilities {
        let policy = &capability.whole_policy;
        let conditions =
            policy.all_rules().filter_map(|rule| Some((rule.spot.nearest("when"), rule.when()?)));
        let values = policy.records().flat_map(|record| {
            let spot_of = |member: Option<&str>| {
                member.and_then(|name| record.spot.get(name)).unwrap_or(record.spot.clone())
            };
            record.members().into_iter().map(move |(member, typed)| (spot_of(member), typed))
        });
        for (spot, typed) in conditions.chain(values) {
            let reading = Reading { schemas: &bundle.schemas, capability, typed };
            for finding in conditions::findings(reading)
                .into_iter()
                .chain(dead_conditions::findings(typed, &permissions))
            {
                let span = typed.origins.written(&typed.nodes[finding.node as usize].span);
                if reported.insert((finding.code, spot.identity(), span.clone())) {
                    problems.add(finding.code, &spot, finding.message).help(finding.help).within(span);
                }
            }
        }
    }
}
