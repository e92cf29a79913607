//! Building masks, which say what the log level `redacted` shows of each part of a value. A schema is marked
//! as shown with `x-log: true`, and as hidden with `x-log: false`.
//!
//! A "place" is a list of schemas that apply to a value together. A value has several places if, for example,
//! several branches of a union declare it.

use std::collections::HashMap;

use aicf_core::json::Types;
use aicf_core::tables::{Id, Mask, Text};

use crate::schema::{Applicator, Combinator, Keyword, Merged, Model, Node, NodeId, Others, Places};
use crate::tables::{TableBuilder, push};

/// Whatever lies deeper than this is hidden.
const MAX_DEPTH: usize = 48;
/// Unions can multiply the masks that one schema needs, so the total is limited to about this many for each
/// schema. Past the limit, values are hidden.
const PLACES_PER_NODE: usize = 8;

pub(super) struct Masks<'m> {
    schemas: &'m Model,
    pub rows: Vec<Mask>,
    ids: HashMap<Mask, Id>,
    /// Masks built so far, keyed by the value's places and by whether it inherits `x-log: true`. `None` marks
    /// a mask that is being built and has no row yet.
    known: HashMap<(Places, bool), Option<Id>>,
    has_marks: bool,
}

fn mark(node: &Node) -> Option<bool> {
    node.annotation("x-log").map(|value| value.json().as_bool() == Some(true))
}

impl<'m> Masks<'m> {
    pub fn new(schemas: &'m Model) -> Self {
        let has_marks = schemas.nodes.iter().any(|node| mark(node).is_some());
        Self {
            schemas,
            rows: vec![Mask::Hidden],
            ids: HashMap::from([(Mask::Hidden, Mask::HIDDEN)]),
            known: HashMap::new(),
            has_marks,
        }
    }

    pub fn of_root(&mut self, root: NodeId, tables: &mut TableBuilder) -> Id {
        self.row(vec![vec![root]], false, 0, tables)
    }

    fn row(&mut self, places: Places, is_shown: bool, depth: usize, tables: &mut TableBuilder) -> Id {
        let bounded = Model::bounded(places.clone());
        // `bounded` replaces too many places with one untyped place, which loses their `x-log` marks. So hide
        // the whole value if any of the original schemas hides something.
        if bounded.concat().is_empty() && self.hides(&places, Node::children) {
            return Mask::HIDDEN;
        }
        let key = (bounded, is_shown);
        if let Some(known) = self.known.get_mut(&key) {
            // If the mask is still being built, the schema is recursive: reserve a row now, to be filled in
            // later.
            return *known.get_or_insert_with(|| push(&mut self.rows, Mask::Hidden));
        }
        if depth > MAX_DEPTH || self.known.len() > 1000 + PLACES_PER_NODE * self.schemas.nodes.len() {
            return Mask::HIDDEN;
        }
        self.known.insert(key.clone(), None);
        let mask = self.mask(&key.0, is_shown, depth, tables);
        let id = match self.known[&key] {
            Some(reserved) => {
                self.rows[reserved as usize] = mask;
                reserved
            }
            None => *self.ids.entry(mask).or_insert_with_key(|mask| push(&mut self.rows, mask.clone())),
        };
        self.known.insert(key, Some(id));
        id
    }

    /// Whether any schema that can be reached from `places` along `edges` says `x-log: false`.
    fn hides<E: Iterator<Item = NodeId>>(&self, places: &Places, edges: impl Fn(&'m Node) -> E) -> bool {
        self.has_marks
            && self
                .schemas
                .reachable(&places.concat(), edges)
                .iter()
                .any(|id| mark(&self.schemas[*id]) == Some(false))
    }

    /// Applies `pick` to every schema that may apply at `places`, and returns the picked schemas that have an
    /// `x-log: false` in them. The usual lookup of an item or a member skips schemas that apply only
    /// sometimes, such as those under `then`, but a mask must obey their marks too.
    fn hiding(&self, places: &Places, pick: impl Fn(&'m Node) -> Vec<NodeId>) -> Places {
        if !self.has_marks {
            return Places::new();
        }
        let nodes = self.schemas.reachable(&places.concat(), Node::in_place_children);
        let picked = nodes.into_iter().flat_map(|id| pick(&self.schemas[id]));
        picked.map(|id| vec![id]).filter(|place| self.hides(&vec![place.clone()], Node::children)).collect()
    }

    fn mask(
        &mut self,
        places: &Places,
        is_inside_shown: bool,
        depth: usize,
        tables: &mut TableBuilder,
    ) -> Mask {
        let schemas = self.schemas;
        let mut forms = schemas.forms(places);
        forms.retain(|form| form.types != Types::NULL);
        let is_marked = |form: &Merged<'_>| form.nodes().any(|node| mark(node) == Some(true));
        let is_shown = is_inside_shown || !forms.is_empty() && forms.iter().all(is_marked);
        let is_untyped = |place: &Vec<NodeId>| schemas.merge(place).is_untyped();
        if self.hides(places, Node::in_place_children) {
            return Mask::Hidden;
        }
        if is_shown && !self.hides(places, Node::children) {
            return Mask::Shown;
        }
        if places.iter().any(is_untyped) {
            return Mask::Hidden;
        }

        let constants = tables.constant_set(forms.iter().filter_map(Merged::values).flatten().collect());
        let arrays: Vec<_> = forms.iter().filter(|form| form.types == Types::ARRAY).collect();
        let mut item_places: Places = arrays.iter().flat_map(|array| array.item_places()).collect();
        item_places.extend(self.hiding(places, item_schemas));
        let items = (!arrays.is_empty()).then(|| self.row(item_places, is_shown, depth + 1, tables));

        let names = schemas.declared_names(places);
        let mut properties = None;
        let mut others = None;
        if forms.iter().any(|form| form.types == Types::OBJECT)
            && (is_shown || depth == 0 && is_closed(&forms) || !names.is_empty())
        {
            let mut declared = schemas.mentions(&places.concat());
            let property = |name: &str| {
                let mut inner = property_places(schemas, declared.swap_remove(name).unwrap_or_default());
                inner.extend(self.hiding(places, |node| unnamed_member_schemas(schemas, node, Some(name))));
                (Text::Owned(name.to_owned()), self.row(inner, is_shown, depth + 1, tables))
            };
            properties = Some(names.into_iter().map(property).collect());
            let key_schemas = |node: &Node| Vec::from_iter(node.applied(Applicator::PropertyNames));
            if is_shown && self.hiding(places, key_schemas).is_empty() {
                let mut inner = schemas.any_member(places);
                inner.extend(self.hiding(places, |node| unnamed_member_schemas(schemas, node, None)));
                others = Some(self.row(inner, true, depth + 1, tables));
            }
        }
        Mask::Partial { shows_scalars: is_shown, constants, items, properties, others }
    }
}

/// The schemas of `node` that may apply to an item.
fn item_schemas(node: &Node) -> Vec<NodeId> {
    let of_lists = node.keywords.iter().filter(|keyword| keyword.subject() == Types::ARRAY);
    of_lists.flat_map(Keyword::children).collect()
}

/// The schemas of `node` that may apply to the member `name` without naming it, such as those of
/// `patternProperties` and `additionalProperties`. With no `name`, those for any member.
fn unnamed_member_schemas(schemas: &Model, node: &Node, name: Option<&str>) -> Vec<NodeId> {
    let declares = |keyword: &Keyword| matches!(keyword, Keyword::Properties(declared) if declared.iter().any(|(own, _)| Some(own.as_str()) == name));
    let is_declared_here = node.keywords.iter().any(declares);
    // `unevaluatedProperties` also sees the declarations behind a `$ref` or an `allOf`.
    let is_evaluated = || {
        let is_certain =
            |keyword: &&Keyword| matches!(keyword, Keyword::Ref(_) | Keyword::Combine(Combinator::AllOf, _));
        let members: Vec<_> = node.keywords.iter().filter(is_certain).flat_map(Keyword::children).collect();
        is_declared_here || schemas.merge(&members).each_keyword().any(declares)
    };
    let mut found = Vec::new();
    for keyword in &node.keywords {
        match keyword {
            Keyword::PatternProperties(patterns) => {
                let matching = patterns
                    .iter()
                    .filter(|(pattern, _)| name.is_none_or(|name| pattern.matches(name) != Some(false)));
                found.extend(matching.map(|(_, id)| *id));
            }
            Keyword::Apply(Applicator::AdditionalProperties, id) if !is_declared_here => found.push(*id),
            Keyword::Apply(Applicator::UnevaluatedProperties, id) if !is_evaluated() => found.push(*id),
            _ => {}
        }
    }
    found
}

/// Whether no form is a map or a free-form object. This lets a tool without arguments be logged as `{}`
/// instead of being hidden.
fn is_closed(forms: &[Merged<'_>]) -> bool {
    forms.iter().all(|form| !form.is_free_form(true) && !matches!(form.others(), Others::Like(_)))
}

/// The places of a property, from the schemas in `declaring`. Each schema that gives a type is one place. A
/// schema with no type, such as a `maxLength` under `then`, is added to each of those places.
fn property_places(schemas: &Model, declaring: Vec<NodeId>) -> Places {
    let (untyped, typed): (Vec<_>, Vec<_>) =
        declaring.into_iter().partition(|id| schemas.merge(&[*id]).is_untyped());
    if typed.is_empty() {
        vec![untyped]
    } else {
        typed.into_iter().map(|id| [&[id], &untyped[..]].concat()).collect()
    }
}
