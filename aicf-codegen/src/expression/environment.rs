//! The names that an expression can use.

use std::collections::BTreeMap;

use aicf_core::tables::Scope;

use super::Type;
use crate::schema::{Model, NodeId};

/// A value that the host supplies and an expression can read: a fact (`facts.NAME`) or an attribute of the
/// caller (`caller.NAME`).
#[derive(Clone, Copy)]
pub struct Visible<'e> {
    pub name: &'e str,
    pub schema: NodeId,
}

#[derive(Clone, Copy)]
pub struct Environment<'e> {
    pub schemas: &'e Model,
    pub input: NodeId,
    /// The schema of `output`. It is `None` except for a record under `records.after`, which is written once
    /// the handler has run.
    pub output: Option<NodeId>,
    /// The facts of the rule's own capability or shared policy.
    pub facts: &'e [Visible<'e>],
    /// The position of `facts[0]` in the capability's combined list of facts, which has the capability's own
    /// facts and then those of each shared policy.
    pub first_fact: usize,
    pub attributes: &'e [Visible<'e>],
    /// Where the attributes start in the combined list of facts. The attributes that the capability reads are
    /// appended after all the declared facts.
    pub first_attribute: usize,
    /// The type of one history entry, by the name of the record.
    pub entries: &'e BTreeMap<String, Type>,
    /// Whether `aicf.yaml` has `unknown_arguments: keep`. An object can then hold members that its schema
    /// neither declares nor forbids.
    pub keeps_unknown_members: bool,
}

/// The caller's attributes and the history lists that one capability's expressions use, in order of first
/// use. An `Expr` refers to each by a number that comes from its position here.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// Positions in [`Environment::attributes`].
    pub attributes: Vec<usize>,
    pub lists: Vec<(Scope, String)>,
}

impl Slots {
    pub fn list(&mut self, scope: Scope, name: &str) -> usize {
        position_or_push(&mut self.lists, (scope, name.to_owned()))
    }

    pub(super) fn attribute(&mut self, position: usize) -> usize {
        position_or_push(&mut self.attributes, position)
    }
}

fn position_or_push<T: PartialEq>(all: &mut Vec<T>, wanted: T) -> usize {
    all.iter().position(|known| *known == wanted).unwrap_or_else(|| {
        all.push(wanted);
        all.len() - 1
    })
}
