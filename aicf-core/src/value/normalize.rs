//! Normalizing: changing a value to exactly what its Rust type will hold. Defaults are filled in, a `number`
//! is rounded to an `f64`, a uuid is put in lower case, and a null is dropped where null is the property's
//! default. No other module makes these changes.

use super::places::{Place, Places, chosen_layout, item_layout};
use crate::json::{Builder, Document, Json, Number, build_json};
use crate::schema::{MAX_VIOLATIONS, Violation, unknown_property};
use crate::tables::{FieldLayout, Id, Layout, Presence, Schemas, Shape};
use crate::text::Suggestions;

/// The most memory that a value may take as its Rust type. A limit on the text is not enough: `{}` is two
/// bytes of JSON, and can be thousands as a struct.
const MAX_DECODED_BYTES: usize = 256 << 20;
/// What a string or any other JSON value takes in a Rust collection, apart from its text.
const VALUE_BYTES: usize = 32;

/// The result of `normalize`.
#[derive(Default)]
pub struct Normalized {
    /// The new value, unless the old one was normal already or is too large.
    pub changed: Option<Document<'static>>,
    /// Whether a number was rounded, which can take it past a bound.
    pub is_rounded: bool,
    /// The parts that the Rust type cannot hold, such as an unknown member or an integer out of range. They
    /// are not changed.
    pub violations: Vec<Violation>,
}

/// Whether [`normalize`] is sure to change nothing and refuse nothing in the valid `document`. `declared` is
/// how many members the validator matched to a declared property.
#[inline]
pub fn needs_no_normalizing(shape: &Shape, document: &Document<'_>, declared: usize) -> bool {
    // With `stays_valid`, a single schema checks each part of the value, so `declared` counts no member
    // twice. If it equals the number of members, every member is declared.
    let has_place_for_all = || shape.is_closed || shape.stays_valid && declared == document.member_count();
    shape.is_verbatim
        && has_place_for_all()
        && !document.has_inexact_number()
        && document.node_count().saturating_mul(shape.largest as usize + VALUE_BYTES) <= MAX_DECODED_BYTES
}

/// Normalizes `value` for the Rust type that `layout` describes.
#[inline]
pub fn normalize(tables: &Schemas, layout: Id, value: Json<'_>, suggestions: &Suggestions) -> Normalized {
    // A first pass only inspects the value. Most values then need no copy, and a huge one is refused before
    // it is built.
    let mut survey =
        Survey { tables, suggestions, bytes: 0, needs_change: false, found: Normalized::default() };
    survey.visit(layout, value);
    let mut found = survey.found;
    if survey.bytes > MAX_DECODED_BYTES {
        let message = "once decoded, the value would pass the limit of 256 MiB".to_owned();
        found.violations = vec![Violation::new(value, message, Some("send fewer items".to_owned()))];
    } else if survey.needs_change {
        found.changed = Some(build_json(|out| {
            out.reserve_for(value);
            rewrite(tables, layout, value, out);
        }));
    }
    if !found.violations.is_empty() {
        found.violations = found.violations.into_iter().map(|violation| violation.placed_in(value)).collect();
    }
    found
}

struct Survey<'t> {
    tables: &'t Schemas,
    suggestions: &'t Suggestions,
    /// An upper estimate of the decoded size so far.
    bytes: usize,
    needs_change: bool,
    found: Normalized,
}

impl Survey<'_> {
    /// Most values are scalars that need no change, so that case is tested inline before calling `look_into`.
    #[inline(always)]
    fn visit(&mut self, id: Id, value: Json<'_>) {
        let is_held_as_it_is = match (self.tables.layout(id), value.as_number()) {
            (Layout::Uuid | Layout::Union { .. } | Layout::Object { .. }, _) => false,
            (_, Some(number)) => {
                matches!(number, Number::Signed(small) if small.unsigned_abs() <= Number::MAX_EXACT)
            }
            (_, None) => !value.is_array() && !value.is_object(),
        };
        if !is_held_as_it_is {
            self.look_into(id, value);
        }
    }

    fn look_into(&mut self, id: Id, value: Json<'_>) {
        if let Layout::Object { size, .. } | Layout::Union { size, .. } = self.tables.layout(id) {
            self.bytes = self.bytes.saturating_add(*size as usize);
        }
        if self.bytes > MAX_DECODED_BYTES {
            return;
        }
        let layout = chosen_layout(self.tables, id, value);
        if value.is_object() {
            self.visit_object(layout, value);
        } else if value.is_array() {
            self.visit_array(layout, value);
        } else if let Some(number) = value.as_number() {
            self.visit_number(layout, number, value);
        } else if matches!(layout, Layout::Uuid) {
            self.needs_change |= value.text().bytes().any(|byte| byte.is_ascii_uppercase());
        }
    }

    fn visit_array(&mut self, layout: &Layout, array: Json<'_>) {
        self.bytes += array.count() * VALUE_BYTES;
        for (position, item) in array.items().enumerate() {
            self.visit(item_layout(layout, position), item);
        }
    }

    fn visit_object(&mut self, layout: &Layout, object: Json<'_>) {
        let mut places = Places::of(self.tables, layout);
        let mut present = 0;
        for (key, member) in object.members() {
            match places.find(key) {
                Place::Field(field) => {
                    present += 1;
                    self.needs_change |= stands_for_absence(field, member);
                    self.visit(field.layout, member);
                }
                Place::Rest(layout) => self.visit_entry(layout, member),
                Place::Overflow => self.visit_entry(Layout::VERBATIM, member),
                Place::Nowhere => self.refuse_member(object, key, places.fields),
            }
        }
        if present < places.fields.len() {
            for (field, default) in absent_defaults(self.tables, places.fields, object) {
                self.needs_change = true;
                // The generator has checked the default, so only its size counts.
                let reported = self.found.violations.len();
                self.visit_entry(field.layout, default);
                self.bytes += default.text().len();
                self.found.violations.truncate(reported);
            }
        }
    }

    fn visit_entry(&mut self, layout: Id, value: Json<'_>) {
        self.bytes += 2 * VALUE_BYTES;
        self.visit(layout, value);
    }

    #[inline]
    fn visit_number(&mut self, layout: &Layout, number: Number, value: Json<'_>) {
        let (min, max) = match (layout, number) {
            (_, Number::Signed(small)) if small.unsigned_abs() <= Number::MAX_EXACT => return,
            _ if value.has_lost_its_fraction() => {
                self.found.is_rounded = true;
                self.needs_change = true;
                return;
            }
            (Layout::Float, _) => {
                let is_rounded = Number::from_f64(number.as_f64()) != number || value.is_rounded();
                self.found.is_rounded |= is_rounded;
                self.needs_change |= is_rounded;
                return;
            }
            (Layout::Signed, Number::Unsigned(_) | Number::Float(_)) => (i64::MIN, i64::MAX.unsigned_abs()),
            (Layout::Unsigned, Number::Float(_)) => (0, u64::MAX),
            (Layout::Verbatim, _) if value.is_rounded() => (i64::MIN, u64::MAX),
            _ => return,
        };
        if self.found.violations.len() < MAX_VIOLATIONS {
            let message = format!("expected an integer from {min} to {max}, found one outside that range");
            self.found.violations.push(Violation::new(value, message, None));
        }
    }

    #[cold]
    fn refuse_member(&mut self, object: Json<'_>, key: Json<'_>, fields: &[FieldLayout]) {
        if self.found.violations.len() < MAX_VIOLATIONS {
            let names = fields.iter().map(|field| &*field.name);
            let meant = self.suggestions.nearest(key.text(), names.clone());
            let (message, help) = unknown_property(key, meant, names);
            self.found.violations.push(Violation::new(object, message, help));
        }
    }
}

#[inline]
fn stands_for_absence(field: &FieldLayout, member: Json<'_>) -> bool {
    field.presence == Presence::NullByDefault && member.is_null()
}

/// The fields that `object` leaves out and that are filled in, each with its default.
fn absent_defaults<'t>(
    tables: &'t Schemas,
    fields: &'t [FieldLayout],
    object: Json<'_>,
) -> impl Iterator<Item = (&'t FieldLayout, Json<'t>)> {
    fields.iter().filter_map(move |field| match field.presence {
        Presence::Defaulted(default) if object.get(&field.name).is_none() => {
            Some((field, tables.constant(default)))
        }
        _ => None,
    })
}

fn rewrite(tables: &Schemas, id: Id, value: Json<'_>, out: &mut Builder<'_>) {
    let layout = chosen_layout(tables, id, value);
    match (layout, value.as_number(), value.as_str()) {
        (Layout::Float, Some(number), _) => out.number(Number::from_f64(number.as_f64())),
        (_, Some(number), _) if value.has_lost_its_fraction() => {
            out.number(Number::from_f64(number.as_f64()))
        }
        (Layout::Uuid, _, Some(text)) => out.string(&text.to_ascii_lowercase()),
        _ if value.is_array() => out.array(|out| {
            for (position, item) in value.items().enumerate() {
                rewrite(tables, item_layout(layout, position), item, out);
            }
        }),
        _ if value.is_object() => out.object(|out| {
            let mut places = Places::of(tables, layout);
            for (key, member) in value.members() {
                let layout = match places.find(key) {
                    Place::Field(field) if stands_for_absence(field, member) => continue,
                    Place::Field(&FieldLayout { layout, .. }) | Place::Rest(layout) => layout,
                    Place::Overflow | Place::Nowhere => Layout::VERBATIM,
                };
                out.key(key.text());
                rewrite(tables, layout, member, out);
            }
            for (field, default) in absent_defaults(tables, places.fields, value) {
                out.key(&field.name);
                rewrite(tables, field.layout, default, out);
            }
        }),
        _ => out.copy(value, &|_| true),
    }
}
