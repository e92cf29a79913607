//! A `//` comment that swallows the lines after it, because YAML joined them into one.

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::comments;
use crate::resolve::Resolved;
use crate::source::Spot;

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    let manifests = bundle.capabilities.iter().map(|capability| (&capability.manifest.spot, "policy."));
    let policies = bundle.shared_policies.iter().map(|policy| &policy.manifest.spot);
    for (file, rules_path) in manifests.chain(policies.chain(&bundle.options_file).map(|file| (file, ""))) {
        for expression in expressions(file, rules_path) {
            for comment in comments(expression.json().text())
                .into_iter()
                .filter(|comment| expression.spans_lines(comment.clone()))
            {
                problems
                    .add(
                        Code::DeadCondition,
                        &expression,
                        "YAML joins these lines, so the comment covers all that follows it",
                    )
                    .within(comment)
                    .help("start the value with `|`, which keeps its lines apart");
            }
        }
    }
}

fn expressions(file: &Spot, rules_path: &str) -> Vec<Spot> {
    let rules = ["deny_if", "approval_required_if"].map(|list| file.items_at(&format!("{rules_path}{list}")));
    let mut found: Vec<_> = rules.iter().flatten().filter_map(|rule| rule.get("when")).collect();
    for (_, value) in
        ["variables", "records.before", "records.after"].into_iter().flat_map(|path| file.members_at(path))
    {
        found.extend(value.members().map(|(_, member)| member));
        found.push(value);
    }
    found.retain(|spot| spot.json().text().contains("//"));
    found
}
