//! The names that an expression can use.

use std::collections::BTreeMap;

use aicf_core::tables::Scope;

use super::Type;
use crate::schema::{Model, NodeId};

/// A declared fact or an attribute of the caller.
#[derive(Clone, Copy)]
pub struct Visible<'e> {
    pub name: &'e str,
    pub schema: NodeId,
}

#[derive(Clone, Copy)]
pub struct Environment<'e> {
    pub schemas: &'e Model,
    pub input: NodeId,
    /// Only an `after` record has it.
    pub output: Option<NodeId>,
    /// The facts of the rule's own capability or shared policy.
    pub facts: &'e [Visible<'e>],
    /// The position of the first of them among all the capability's facts.
    pub first_fact: usize,
    pub attributes: &'e [Visible<'e>],
    /// The position among all the capability's facts from which the attributes that it reads follow.
    pub first_attribute: usize,
    /// The type of each record's entries.
    pub entries: &'e BTreeMap<String, Type>,
    /// Whether an object that is silent on other members can have them.
    pub keeps_unknown_members: bool,
}

/// What one capability's expressions have asked for so far. A node refers to each by its position here.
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
