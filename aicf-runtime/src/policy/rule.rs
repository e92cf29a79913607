//! The rules of `deny_if` and `approval_required_if`.

use crate::json::Number;
use crate::named::named_enum;
use crate::schema::{Bound, Id, List, Schemas, Text};
use crate::typed::{Layout, Seen};

named_enum! {
    /// What a rule comes to when its field or its fact is missing.
    pub enum MissingBehavior {
        Deny = "deny",
        ApprovalRequired = "approval_required",
        Ignore = "ignore",
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Text,
    pub reason: Text,
    /// Without one, the rule reads the fact of its name.
    pub condition: Option<Condition>,
    /// With the default already worked out.
    pub missing: MissingBehavior,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub path: List<Text>,
    pub test: Test,
    /// The default of the field, for where its Rust type leaves filling it in to the handler.
    pub default: Option<Id>,
}

#[derive(Clone, Debug)]
pub enum Test {
    Exists,
    Compare(Bound, Number),
    /// The value equals one of these constants.
    In(List<Id>),
    NotIn(List<Id>),
}

impl Condition {
    /// Whether the condition matches, or `None` if its field is missing.
    pub(super) fn matches(&self, tables: &Schemas, arguments: Seen<'_>) -> Option<bool> {
        let unfilled_default = || {
            let (name, parent) = self.path.split_last()?;
            let default = tables.constant(self.default?);
            arguments
                .follow(parent)
                .filter(|parent| parent.json.is_object() && parent.json.get(name).is_none())?;
            Some(Seen::new(tables, Layout::VERBATIM, default))
        };
        let value =
            arguments.follow(&self.path).or_else(unfilled_default).filter(|value| !value.json.is_null());
        let is_among = |value: Seen<'_>, constants: &[Id]| {
            constants.iter().any(|id| value.equals(value.in_place(tables.constant(*id))))
        };
        Some(match &self.test {
            Test::Exists => value.is_some(),
            // What cannot be compared counts as past the threshold.
            Test::Compare(bound, limit) => {
                value?.number().is_none_or(|number| bound.admits(number.cmp(limit)))
            }
            Test::In(constants) => is_among(value?, constants),
            Test::NotIn(constants) => !is_among(value?, constants),
        })
    }
}
