//! The type of each record's entries, which all its writers must agree on.

use std::collections::BTreeMap;

use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::Type;
use crate::source::Spot;

/// What the writers that have been seen so far write.
#[derive(Default)]
pub(super) struct EntryTypes {
    known: BTreeMap<String, (Type, Spot)>,
}

impl EntryTypes {
    /// Adds a writer, and reports it if it disagrees with an earlier one.
    pub fn add(&mut self, name: &str, entry: Type, spot: &Spot, problems: &mut Problems) {
        let Some((known, first)) = self.known.get_mut(name) else {
            self.known.insert(name.to_owned(), (entry, spot.clone()));
            return;
        };
        let is_mapping = |ty: &Type| matches!(ty, Type::Entry(_));
        match known.join(&entry) {
            Some(joined) if is_mapping(known) == is_mapping(&entry) => *known = joined,
            _ => {
                let message =
                    format!("an entry of {} is {entry} here, but {known} elsewhere", backticked(name));
                let problem =
                    problems.add(Code::InvalidRecord, spot, message).help("write one type under one name");
                if first.identity() != spot.identity() {
                    problem.also(first, "first written here");
                }
            }
        }
    }

    /// The type of each of `names`. One with no sound writer goes with anything.
    pub fn of<'n>(&self, names: impl Iterator<Item = &'n String>) -> BTreeMap<String, Type> {
        names
            .map(|name| (name.clone(), self.known.get(name).map_or(Type::Nothing, |(ty, _)| ty.clone())))
            .collect()
    }
}
