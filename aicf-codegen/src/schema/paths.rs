//! Finding the schemas of a property or an item from those of its container, as when a rule goes from
//! `args.order` to `args.order.total`.

use aicf_core::json::Types;

use super::{Applicator, Merged, Model, NodeId, Others};

/// The most entries in a `Places`, which is enough for any schema that a person wrote. A value with more
/// counts as untyped.
const MAX_PLACES: usize = 256;

/// The schemas that can describe a value. Each entry, a "place", is one possibility, and lists schemas that
/// all apply together. A property that two branches of an `anyOf` declare has two places. A place with no
/// schemas is untyped.
pub type Places = Vec<Vec<NodeId>>;

/// How an expression names a property.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Dot,
    Brackets,
}

/// What the schemas say about one property or item of a value. A "form" is one shape that the value can have:
/// a single JSON type, with a branch chosen in each union.
pub struct Step {
    /// The schemas of the property or item. Empty if no form can have it.
    pub places: Places,
    /// Whether some form declares or mentions a property of this name.
    pub is_declared: bool,
    /// Whether some form declares no property at all, and takes any name.
    pub is_in_map: bool,
    /// Whether every form requires the property.
    pub is_required: bool,
    /// Whether every form has a non-null default for the property, and no keyword of that form, such as
    /// `dependentRequired`, keeps the default from being filled in.
    pub is_filled_in: bool,
}

impl Model {
    /// The schemas of the items of `lists`.
    pub fn items(&self, lists: &Places) -> Places {
        let forms = self.forms(lists);
        Self::bounded(
            forms.iter().filter(|form| form.types == Types::ARRAY).flat_map(Merged::item_places).collect(),
        )
    }

    /// The same places, each once, or one untyped place if there are too many.
    pub fn bounded(mut places: Places) -> Places {
        places.sort();
        places.dedup();
        if places.len() > MAX_PLACES { vec![Vec::new()] } else { places }
    }

    /// Each form that a value at `places` can have: one type, with a branch chosen in each union.
    pub fn forms(&self, places: &Places) -> Vec<Merged<'_>> {
        let forms_of = |place: &Vec<NodeId>| {
            let merged = self.merge(place);
            match merged.alternatives(|_| false) {
                Some(alternatives) => {
                    alternatives.into_iter().map(|alternative| alternative.merged).collect()
                }
                None => vec![merged],
            }
        };
        places.iter().flat_map(forms_of).collect()
    }

    /// The property names that any form of a value at `places` declares or mentions, as in `required`.
    pub fn declared_names(&self, places: &Places) -> Vec<&str> {
        let mut names = indexmap::IndexSet::new();
        for form in self.forms(places) {
            names.extend(self.mentions(&form.members).into_keys());
        }
        names.into_iter().collect()
    }

    /// Looks up the property `name` in a value at `places`. In an array, a `name` such as `0` is an index.
    pub fn property(&self, places: &Places, name: &str, is_root: bool) -> Step {
        let mut forms = self.forms(places);
        forms.retain(|form| form.types != Types::NULL);
        let is_map = |form: &Merged<'_>| {
            let takes_any_name = matches!(form.others(), Others::Like(_)) || form.is_free_form(is_root);
            form.types.overlaps(Types::OBJECT) && takes_any_name && form.properties().is_empty()
        };
        let is_filled_in = |form: &Merged<'_>| {
            let default = form.property(name).and_then(|schemas| self.merge(&schemas).default());
            default.is_some_and(|default| !default.json().is_null()) && !form.presence_matters(&[])(name)
        };
        Step {
            places: Self::bounded(forms.iter().flat_map(|form| step(form, name, is_root)).collect()),
            is_declared: forms.iter().any(|form| self.mention(&form.members, name).is_some()),
            is_in_map: forms.iter().any(is_map),
            is_required: forms.iter().all(|form| form.types == Types::OBJECT && form.requires(name)),
            is_filled_in: forms.iter().all(is_filled_in),
        }
    }

    /// The places of every member that an object at `places` can have.
    pub fn any_member(&self, places: &Places) -> Places {
        let mut members = Places::new();
        for form in self.forms(places) {
            members.extend(form.properties().into_values());
            match form.others() {
                Others::Forbidden => {}
                Others::Like(schemas) => members.push(schemas),
                Others::Unstated => members.push(Vec::new()),
            }
        }
        Self::bounded(members)
    }
}

/// The places that `segment` can lead to inside `container`.
fn step(container: &Merged<'_>, segment: &str, is_root: bool) -> Places {
    if container.types.overlaps(Types::ARRAY)
        && let Ok(position) = segment.parse::<usize>()
    {
        let leading = container.prefix_items().and_then(|items| items.get(position));
        return vec![leading.map_or_else(|| container.applied(Applicator::Items), |item| vec![*item])];
    }
    if !container.types.overlaps(Types::OBJECT) {
        return Vec::new();
    }
    if let Some(schemas) = container.property(segment) {
        return vec![schemas];
    }
    match (container.model.mention(&container.members, segment), container.others()) {
        (Some(schemas), _) if !schemas.is_empty() => schemas.into_iter().map(|schema| vec![schema]).collect(),
        (_, Others::Like(schemas)) => vec![schemas],
        (Some(_), Others::Unstated) => vec![Vec::new()],
        (None, Others::Unstated) if container.is_free_form(is_root) => vec![Vec::new()],
        _ => Vec::new(),
    }
}
