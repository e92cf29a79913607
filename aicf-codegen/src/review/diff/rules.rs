//! Whether each policy rule still catches every call that it caught.

use aicf_runtime::__private::{Condition, Id, Json, MissingBehavior, Rule, Schemas, Test, ticked};

use super::ChangeClass::{self, Breaking, Compatible, Loosened};
use super::capability::Version;
use super::keywords::{Limit, is_lower};
use super::report::Changes;
use crate::review::wording::trigger;

/// A rule, with the tables that hold its values.
#[derive(Clone, Copy)]
struct Placed<'b> {
    rule: &'b Rule,
    tables: &'b Schemas,
    denies: bool,
}

impl<'b> Placed<'b> {
    fn all(version: Version<'b>) -> Vec<Self> {
        let (compiled, tables) = (&version.info.compiled, &version.bundle.catalog().schemas);
        let deny = compiled.deny_if.iter().map(|rule| Self { rule, tables, denies: true });
        deny.chain(compiled.approval_required_if.iter().map(|rule| Self { rule, tables, denies: false }))
            .collect()
    }

    fn path(self) -> &'static str {
        if self.denies { "policy.deny_if" } else { "policy.approval_required_if" }
    }

    fn values(self, ids: &[Id]) -> Vec<Json<'b>> {
        ids.iter().map(|id| self.tables.constant(*id)).collect()
    }

    fn trigger(self) -> String {
        trigger(self.rule, self.tables)
    }

    /// `exists` has an answer for a missing field, so its `missing_behavior` is never read.
    fn missing(self) -> MissingBehavior {
        match self.rule.condition {
            Some(Condition { test: Test::Exists, .. }) => MissingBehavior::Ignore,
            _ => self.rule.missing,
        }
    }
}

pub fn compare(old: Version<'_>, new: Version<'_>, changes: &mut Changes<'_>) {
    let (old_rules, new_rules) = (Placed::all(old), Placed::all(new));
    let mut is_successor = vec![false; new_rules.len()];
    for old in old_rules {
        // Rules can share a name, so the one that differs least is taken as the successor.
        let namesakes = new_rules.iter().enumerate().filter(|(_, new)| new.rule.name == old.rule.name);
        let compared = namesakes.map(|(position, new)| (position, differences(old, *new)));
        let closest = compared
            .min_by_key(|(_, found)| (found.iter().any(|(class, _)| *class != Compatible), found.len()));
        let Some((position, found)) = closest else {
            changes.add(Loosened, old.path(), format!("{} removed", ticked(&old.rule.name)));
            continue;
        };
        is_successor[position] = true;
        for (class, message) in found {
            changes.add(class, old.path(), format!("{}: {message}", ticked(&old.rule.name)));
        }
    }
    for (new, _) in new_rules.iter().zip(is_successor).filter(|(_, is_successor)| !is_successor) {
        changes.add(Compatible, new.path(), format!("{} added", ticked(&new.rule.name)));
    }
}

fn differences(old: Placed<'_>, new: Placed<'_>) -> Vec<(ChangeClass, String)> {
    let mut found = Vec::new();
    match (old.denies, new.denies) {
        (true, false) => found.push((Loosened, "asks for approval where it denied".to_owned())),
        (false, true) => found.push((Compatible, "denies where it asked for approval".to_owned())),
        _ => {}
    }
    let class = match (covers(new, old), covers(old, new)) {
        (Some(true), Some(true)) => None,
        (Some(true), _) => Some(Compatible),
        (Some(false), _) | (None, Some(true)) => Some(Loosened),
        (None, _) => Some(Breaking),
    };
    found.extend(class.map(|class| (class, format!("{} → {}", old.trigger(), new.trigger()))));
    if old.missing() != new.missing() {
        let class = if new.missing() > old.missing() { Loosened } else { Compatible };
        found.push((class, format!("`missing_behavior`: {} → {}", old.missing(), new.missing())));
    }
    if old.rule.reason != new.rule.reason {
        found.push((Compatible, "its reason changed".to_owned()));
    }
    found
}

/// Whether `wide` matches whatever `narrow` does, or `None` if the two cannot be compared.
fn covers(wide: Placed<'_>, narrow: Placed<'_>) -> Option<bool> {
    let (outer, inner) = match (&wide.rule.condition, &narrow.rule.condition) {
        (None, None) => return Some(true),
        (Some(outer), Some(inner)) if outer.path == inner.path => (&outer.test, &inner.test),
        _ => return None,
    };
    let includes = |all: Vec<Json<'_>>, some: Vec<Json<'_>>| {
        some.iter().all(|value| all.iter().any(|other| other == value))
    };
    match (outer, inner) {
        (Test::Exists, _) => Some(true),
        (Test::Compare(outer, limit), Test::Compare(inner, number))
            if is_lower(*outer) == is_lower(*inner) =>
        {
            Some(Limit(*inner, *number).implies(Limit(*outer, *limit)))
        }
        (Test::In(outer), Test::In(inner)) => Some(includes(wide.values(outer), narrow.values(inner))),
        (Test::NotIn(outer), Test::NotIn(inner)) => Some(includes(narrow.values(inner), wide.values(outer))),
        _ => None,
    }
}
