//! What the log level `redacted` shows of each part of a schema.

use std::collections::HashMap;

use aicf_runtime::__private::tables::{Id, Mask, Text, Types};

use crate::schema::{Merged, Model, Node, NodeId, Places};
use crate::tables::{TableBuilder, push};

/// Whatever lies deeper than this is hidden.
const MAX_DEPTH: usize = 48;
/// Unions can multiply the places of one schema. Past this many for each schema, the rest is hidden.
const PLACES_PER_NODE: usize = 8;

pub(super) struct Masks<'m> {
    schemas: &'m Model,
    pub rows: Vec<Mask>,
    ids: HashMap<Mask, Id>,
    /// By the places, and by whether a schema around them says `x-log: true`. `None` is one in the making.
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
        let key = (Model::bounded(places), is_shown);
        if let Some(known) = self.known.get_mut(&key) {
            // A schema that holds itself gets its row before its contents.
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
        let item_places = arrays.iter().flat_map(|array| array.item_places()).collect();
        let items = (!arrays.is_empty()).then(|| self.row(item_places, is_shown, depth + 1, tables));

        let names = schemas.declared_names(places);
        let mut properties = None;
        let mut others = None;
        if forms.iter().any(|form| form.types == Types::OBJECT)
            && (is_shown || depth == 0 && is_closed(&forms) || !names.is_empty())
        {
            let mut declared = schemas.mentions(&places.concat());
            let property = |name: &str| {
                let inner = declared.swap_remove(name).unwrap_or_default();
                (
                    Text::Owned(name.to_owned()),
                    self.row(property_places(schemas, inner), is_shown, depth + 1, tables),
                )
            };
            properties = Some(names.into_iter().map(property).collect());
            others = is_shown.then(|| self.row(schemas.any_member(places), true, depth + 1, tables));
        }
        Mask::Partial { shows_scalars: is_shown, constants, items, properties, others }
    }
}

/// A tool without arguments logs `{}`, since that is no map.
fn is_closed(forms: &[Merged<'_>]) -> bool {
    forms
        .iter()
        .all(|form| !form.is_free_form(true) && !matches!(form.others(), crate::schema::Others::Like(_)))
}

/// Each schema that declares a property is one way for it to be there. One that only adds a constraint, as
/// a condition does, says nothing of the type, and joins the others.
fn property_places(schemas: &Model, declaring: Vec<NodeId>) -> Places {
    let (untyped, typed): (Vec<_>, Vec<_>) =
        declaring.into_iter().partition(|id| schemas.merge(&[*id]).is_untyped());
    if typed.is_empty() {
        vec![untyped]
    } else {
        typed.into_iter().map(|id| [&[id], &untyped[..]].concat()).collect()
    }
}
