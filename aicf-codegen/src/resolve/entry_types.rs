//! The type of each record's history entries. Several files can write a record of one name, such as
//! `refunds`, and all of them must agree on its type.

use std::collections::BTreeMap;

use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::Type;
use crate::source::Spot;

/// For each record name seen so far, the type of its entries and the first place that writes it.
#[derive(Default)]
pub(super) struct EntryTypes {
    known: BTreeMap<String, (Type, Spot)>,
}

impl EntryTypes {
    /// Notes that the record at `spot` writes entries of the type `entry` under `name`. Reports it if an
    /// earlier record of that name has an incompatible type.
    pub fn add(&mut self, name: &str, entry: Type, spot: &Spot, problems: &mut Problems) {
        let Some((known, first)) = self.known.get_mut(name) else {
            self.known.insert(name.to_owned(), (entry, spot.clone()));
            return;
        };
        let is_mapping = |ty: &Type| matches!(ty, Type::Entry(_));
        match agreed(known, &entry) {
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

    /// The entry type of each of `names`. A name with no valid record gets `Type::Nothing`, which is
    /// compatible with every type, so that the rules that read it raise no further errors.
    pub fn of<'n>(&self, names: impl Iterator<Item = &'n String>) -> BTreeMap<String, Type> {
        names
            .map(|name| (name.clone(), self.known.get(name).map_or(Type::Nothing, |(ty, _)| ty.clone())))
            .collect()
    }
}

/// The type of the entries that two writers give. A plain string agrees with a string of any meaning, and is
/// then read as that. Two different meanings do not agree.
fn agreed(one: &Type, other: &Type) -> Option<Type> {
    match (one, other, one.meaning(), other.meaning()) {
        (Type::Entry(left), Type::Entry(right), ..) if left.len() == right.len() => {
            let members = left.iter().map(|(name, ty)| {
                let (_, other) = right.iter().find(|(other, _)| other == name)?;
                Some((name.clone(), agreed(ty, other)?))
            });
            members.collect::<Option<_>>().map(Type::Entry)
        }
        (.., Some(left), Some(right)) if left != right => None,
        (plain, _, _, Some(meaning)) | (_, plain, Some(meaning), _)
            if plain.is_plain_text() || *plain == Type::Dynamic =>
        {
            Some(Type::text_of(meaning))
        }
        _ => one.join(other),
    }
}
