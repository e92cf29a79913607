//! A part of a fact that reviewers are shown.

use aicf_core::json::{Json, canonical, quoted};
use aicf_core::tables::{FactPart, Text};

use crate::debug_fields::debug_fields;
use crate::serde_object::stored_fields;

/// What a rule read of a fact when it held the call. It is for reviewers, and never reaches a model.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShownFact {
    /// The part as the rule names it, such as `facts.order.total`.
    pub term: String,
    /// Its value as canonical JSON text, or `None` if it was absent.
    pub value: Option<String>,
}

stored_fields!(ShownFact { term, value });

// `Debug` leaves out the value.
debug_fields!(ShownFact, |fact| { term: fact.term });

/// What reviewers see of `part`, and the text of it that must stay the same. `facts` are the call's declared facts.
pub(super) fn read(part: &FactPart, facts: &[Option<Json<'_>>]) -> (ShownFact, String) {
    let fact = facts.get(part.fact as usize).copied().flatten();
    let value = part.path.iter().fold(fact, |value, name| value?.get(name)).filter(|value| !value.is_null());
    let volatile: Vec<_> = part.volatile.iter().map(|path| &path[..]).collect();
    let compared = value.map(|value| without_volatile(value, &volatile)).unwrap_or_default();
    (ShownFact { term: part.term.to_string(), value: value.map(canonical) }, compared)
}

/// `value` in canonical form, with nothing in the place of each of the `volatile` paths.
fn without_volatile(value: Json<'_>, volatile: &[&[Text]]) -> String {
    if volatile.is_empty() {
        return canonical(value);
    }
    let inner = |step: &str, inner| {
        let below: Vec<_> = volatile.iter().filter(|path| path[0] == step).map(|path| &path[1..]).collect();
        without_volatile(inner, &below)
    };
    let parts: Vec<_> = match value {
        _ if volatile.iter().any(|path| path.is_empty()) => return String::new(),
        _ if value.is_array() => value.items().map(|item| inner(FactPart::ANY_ITEM, item)).collect(),
        _ if value.is_object() => {
            let members =
                value.sorted_members().into_iter().map(|(name, member)| (name, inner(name, member)));
            members.filter(|(_, text)| !text.is_empty()).map(|(name, text)| quoted(name) + &text).collect()
        }
        _ => return canonical(value),
    };
    format!("({})", parts.join(","))
}
