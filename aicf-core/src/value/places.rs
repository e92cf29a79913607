//! Finds the layout of each part of a value. A layout is a table row that describes how a Rust type holds
//! JSON.

use crate::json::Json;
use crate::schema::{is_valid, position_from};
use crate::tables::{FieldLayout, Guard, Id, Layout, Presence, Rest, Schemas, Text};

/// Where the Rust type keeps one member of an object.
pub(super) enum Place<'t> {
    Field(&'t FieldLayout),
    /// A constant property, or a member that the schema allows without naming it, as with
    /// `additionalProperties`. The id is the member's layout.
    Rest(Id),
    Overflow,
    Nowhere,
}

/// Finds the places of one object's members.
pub(super) struct Places<'t> {
    tables: &'t Schemas,
    pub fields: &'t [FieldLayout],
    fixed: &'t [(Text, Text)],
    rest: Rest,
    /// The position after the last field found. It is tried first, since members mostly come in the order of
    /// the fields.
    next: usize,
}

impl<'t> Places<'t> {
    /// Any layout but a struct's or a map's keeps every member as it is.
    #[inline]
    pub fn of(tables: &'t Schemas, layout: &'t Layout) -> Self {
        match layout {
            Layout::Object { fields, fixed, rest, .. } => {
                Self { tables, fields, fixed, rest: *rest, next: 0 }
            }
            _ => Self { tables, fields: &[], fixed: &[], rest: Rest::Declared(Layout::VERBATIM), next: 0 },
        }
    }

    #[inline]
    pub fn find(&mut self, key: Json<'_>) -> Place<'t> {
        if let Some(position) = position_from(self.fields, self.next, key, |field| &field.name) {
            self.next = position + 1;
            return Place::Field(&self.fields[position]);
        }
        if self.fixed.iter().any(|(name, _)| key.is_text(name)) {
            return Place::Rest(Layout::VERBATIM);
        }
        match self.rest {
            Rest::Declared(layout) => Place::Rest(layout),
            Rest::Overflow(names) if is_valid(self.tables, names, key) => Place::Overflow,
            Rest::Overflow(_) | Rest::Refused => Place::Nowhere,
        }
    }
}

/// The layout of the item at `position` of a list that `layout` holds.
#[inline]
pub(super) fn item_layout(layout: &Layout, position: usize) -> Id {
    match layout {
        Layout::List(item) => *item,
        Layout::Tuple(items) => items.get(position).copied().unwrap_or(Layout::VERBATIM),
        _ => Layout::VERBATIM,
    }
}

/// The layout that holds `value`, with the variant of each union chosen.
#[inline]
pub(super) fn chosen_layout<'t>(tables: &'t Schemas, mut id: Id, value: Json<'_>) -> &'t Layout {
    while let Layout::Union { variants, .. } = tables.layout(id) {
        id = variant(tables, id, value).map_or(Layout::VERBATIM, |position| variants[position].layout);
    }
    tables.layout(id)
}

/// The position of the variant of the union `id` that holds `value`. That is the first variant that `value`
/// fits and that has a place for all of its members. If there is none, it is the first variant that `value`
/// fits.
pub fn variant(tables: &Schemas, id: Id, value: Json<'_>) -> Option<usize> {
    let Layout::Union { variants, .. } = tables.layout(id) else { return None };
    // The tagged variants of one union share their tag, so it is looked up once.
    let mut tag_value = None;
    let mut first_fit = None;
    for (position, variant) in variants.iter().enumerate() {
        if !variant.types.overlaps(value.types()) {
            continue;
        }
        match &variant.guard {
            Guard::Always => return Some(position),
            Guard::Tag(tag, names) => {
                let found = *tag_value.get_or_insert_with(|| value.get(tag).and_then(Json::as_bytes));
                if found.is_some_and(|found| names.iter().any(|name| name.as_bytes() == found)) {
                    return Some(position);
                }
            }
            Guard::Valid(schemas) if schemas.iter().all(|schema| is_valid(tables, *schema, value)) => {
                if has_place_for_all(tables, variant.layout, value) {
                    return Some(position);
                }
                first_fit = first_fit.or(Some(position));
            }
            Guard::Valid(_) => {}
        }
    }
    first_fit
}

/// Whether the layout `id` has a declared place for every member of `value`, at any depth. Nested unions are
/// assumed to have one, since trying their variants too could take exponential time.
fn has_place_for_all(tables: &Schemas, id: Id, value: Json<'_>) -> bool {
    let layout = tables.layout(id);
    if matches!(layout, Layout::Verbatim | Layout::Union { .. }) {
        return true;
    }
    let mut places = Places::of(tables, layout);
    let holds_item = |(position, item)| has_place_for_all(tables, item_layout(layout, position), item);
    value.items().enumerate().all(holds_item)
        && value.members().all(|(key, member)| match places.find(key) {
            Place::Field(&FieldLayout { layout, .. }) | Place::Rest(layout) => {
                has_place_for_all(tables, layout, member)
            }
            Place::Overflow | Place::Nowhere => false,
        })
}

/// The members of `value` whose names its schema declares.
pub fn declared_members<'a>(
    tables: &'a Schemas,
    id: Id,
    value: Json<'a>,
) -> impl Iterator<Item = (&'a str, Json<'a>)> {
    let places = Places::of(tables, chosen_layout(tables, id, value));
    let names =
        places.fixed.iter().map(|(name, _)| name).chain(places.fields.iter().map(|field| &field.name));
    names.filter_map(move |name| Some((&**name, value.get(name)?)))
}

/// The layout of the member or item `segment` within `layout`, and the struct field if `segment` names one.
pub fn layout_within<'t>(layout: &'t Layout, segment: &str) -> (Id, Option<&'t FieldLayout>) {
    match layout {
        Layout::Object { fields, rest, .. } => {
            match (fields.iter().find(|field| field.name == segment), rest) {
                (Some(field), _) => (field.layout, Some(field)),
                (None, Rest::Declared(rest)) => (*rest, None),
                (None, _) => (Layout::VERBATIM, None),
            }
        }
        _ => (segment.parse().map_or(Layout::VERBATIM, |position| item_layout(layout, position)), None),
    }
}

/// Whether `value` has nothing at `path` because a property on the path is absent, and has a default that
/// could not be filled in.
#[cold]
pub fn has_unfilled_default(tables: &Schemas, mut id: Id, mut value: Json<'_>, path: &[Text]) -> bool {
    for segment in path {
        let (inner, field) = layout_within(chosen_layout(tables, id, value), segment);
        match value.child(segment) {
            Some(child) => (id, value) = (inner, child),
            None => {
                return value.is_object() && field.is_some_and(|field| field.presence == Presence::Unfilled);
            }
        }
    }
    false
}
