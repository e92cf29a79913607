//! The parts of facts that a rule names, which its reviewers are shown and its approval is bound to.

use std::collections::BTreeMap;

use aicf_core::tables::{Expr, FactPart, Id, List, Text};

use crate::expression::Typed;
use crate::resolve::Policy;
use crate::schema::{Model, Places};

/// A schema can refer to itself, so the search for `x-volatile` stops after this many schemas. A part that it
/// misses is compared, which is the safe side.
const MAX_SEARCHED: usize = 1000;

/// Each chain of properties from a fact, such as `facts.order.total`, up to any index or macro.
pub(super) fn parts_named_by(when: &Typed, policy: &Policy, schemas: &Model) -> List<FactPart> {
    let mut chains: BTreeMap<Id, (Id, Vec<Text>)> = BTreeMap::new();
    for (id, expr) in (0..).zip(when.exprs()) {
        let chain = match expr {
            Expr::Fact(fact) => Some((*fact, Vec::new())),
            Expr::Select(object, name) => {
                chains.remove(object).map(|(fact, path)| (fact, [path, vec![name.clone()]].concat()))
            }
            _ => None,
        };
        chains.extend(chain.map(|chain| (id, chain)));
    }
    let mut chains: Vec<_> = chains.into_values().collect();
    chains.sort();
    chains.dedup();
    let part = |(fact, path): (Id, Vec<Text>)| {
        let declared = &policy.facts[fact as usize];
        let term = [vec![Text::from("facts"), declared.name.clone().into()], path.clone()].concat().join(".");
        let volatile = volatile_paths(schemas, vec![vec![declared.schema]], &path);
        FactPart { term: term.into(), fact, path: path.into(), volatile: volatile.into() }
    };
    chains.into_iter().map(part).collect()
}

/// The paths below `path` whose schemas have `x-volatile: true`. If one on the way to it has, that is all of it.
fn volatile_paths(schemas: &Model, mut places: Places, path: &[Text]) -> Vec<List<Text>> {
    let is_volatile = |places: &Places| {
        let is_marked = |id: &_| {
            schemas[*id].annotation("x-volatile").is_some_and(|mark| mark.json().as_bool() == Some(true))
        };
        let forms = schemas.forms(places);
        !forms.is_empty() && forms.iter().all(|form| form.members.iter().any(is_marked))
    };
    for name in path {
        if is_volatile(&places) {
            break;
        }
        places = schemas.property(&places, name, false).places;
    }
    let mut found = Vec::new();
    let mut pending = std::collections::VecDeque::from([(Vec::new(), places)]);
    for _ in 0..MAX_SEARCHED {
        let Some((below, places)) = pending.pop_front() else { break };
        if is_volatile(&places) {
            found.push(below.into());
            continue;
        }
        let properties = schemas
            .declared_names(&places)
            .into_iter()
            .map(|name| (name, schemas.property(&places, name, false).places));
        for (name, inner) in properties
            .chain([(FactPart::ANY_ITEM, schemas.items(&places))])
            .filter(|(_, inner)| !inner.is_empty())
        {
            pending.push_back(([below.clone(), vec![Text::from(name.to_owned())]].concat(), inner));
        }
    }
    found
}
