//! Arguments as the handler will see them: defaults filled, a `number` rounded to an `f64`, and
//! without the members that its types do not hold.

use std::fmt::Write;

use super::{Field, Layout, Presence};
use crate::json::{Json, Number, write_string};
use crate::schema::{Id, Schemas, Text, Violation};

/// A value together with the layout that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    tables: &'a Schemas,
    /// Never a union: the variant is already chosen.
    layout: &'a Layout,
    pub json: Json<'a>,
}

impl<'a> Seen<'a> {
    #[inline]
    pub fn new(tables: &'a Schemas, mut id: Id, json: Json<'a>) -> Self {
        while let Layout::Union(variants) = tables.layout(id) {
            id = tables.variant(id, json).map_or(Layout::VERBATIM, |position| variants[position].layout);
        }
        Self { tables, layout: tables.layout(id), json }
    }

    pub fn number(self) -> Option<Number> {
        let number = self.json.as_number()?;
        Some(if matches!(self.layout, Layout::Float) { Number::from_f64(number.as_f64()) } else { number })
    }

    /// JSON equality, with numbers as the handler sees them.
    pub fn equals(self, other: Self) -> bool {
        match (self.number(), other.number()) {
            (Some(left), Some(right)) => left == right,
            _ if self.json.is_array() || self.json.is_object() => self.canonical() == other.canonical(),
            _ => self.json == other.json,
        }
    }

    /// `json` as it would be seen in this value's place.
    pub fn in_place(self, json: Json<'a>) -> Self {
        Self { json, ..self }
    }

    #[inline]
    pub fn follow(self, path: &[Text]) -> Option<Self> {
        path.iter().try_fold(self, |value, segment| match value.json.child(segment) {
            Some(item) if value.json.is_array() => Some(value.item(segment.parse().ok()?, item)),
            Some(member) => value.member(segment, member),
            None => value.default_of(value.fields().iter().find(|field| field.name == *segment)?),
        })
    }

    fn fields(self) -> &'a [Field] {
        match self.layout {
            Layout::Object { fields, .. } if self.json.is_object() => fields,
            _ => &[],
        }
    }

    fn default_of(self, field: &Field) -> Option<Self> {
        let Presence::Defaulted(constant) = field.presence else { return None };
        Some(Self::new(self.tables, field.layout, self.tables.constant(constant)))
    }

    /// The member, unless the handler's type does not hold it.
    #[inline]
    fn member(self, name: &str, json: Json<'a>) -> Option<Self> {
        let layout = match (self.layout, self.fields().iter().find(|field| field.name == name)) {
            (_, Some(field)) if field.presence == Presence::NullByDefault && json.is_null() => return None,
            (_, Some(field)) => field.layout,
            (Layout::Object { fixed, rest, .. }, None) if !fixed.iter().any(|(known, _)| known == name) => {
                (*rest)?
            }
            _ => Layout::VERBATIM,
        };
        Some(Self::new(self.tables, layout, json))
    }

    fn item(self, position: usize, json: Json<'a>) -> Self {
        let layout = match self.layout {
            Layout::List(item) => *item,
            Layout::Tuple(items) => items.get(position).copied().unwrap_or(Layout::VERBATIM),
            _ => Layout::VERBATIM,
        };
        Self::new(self.tables, layout, json)
    }

    fn items(self) -> impl Iterator<Item = Self> {
        self.json.items().enumerate().map(move |(position, item)| self.item(position, item))
    }

    fn written_members(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.json
            .members()
            .filter_map(move |(key, value)| Some((key.text(), self.member(key.text(), value)?)))
    }

    /// Compact JSON with members sorted bytewise, defaults filled and one spelling for each number.
    pub fn canonical(self) -> String {
        let mut out = String::new();
        self.write_canonical(&mut out);
        out
    }

    fn write_canonical(self, out: &mut String) {
        if let Some(number) = self.number() {
            let _ = write!(out, "{number}");
        } else if self.json.is_array() {
            out.push('[');
            for (position, item) in self.items().enumerate() {
                out.push_str(if position == 0 { "" } else { "," });
                item.write_canonical(out);
            }
            out.push(']');
        } else if self.json.is_object() {
            let absent = self.fields().iter().filter(|field| {
                matches!(field.presence, Presence::Defaulted(_)) && self.json.get(&field.name).is_none()
            });
            let defaults = absent.filter_map(|field| Some((&*field.name, self.default_of(field)?)));
            let mut members: Vec<_> = self.written_members().chain(defaults).collect();
            members.sort_unstable_by_key(|(name, _)| *name);
            out.push('{');
            for (position, (name, value)) in members.into_iter().enumerate() {
                out.push_str(if position == 0 { "" } else { "," });
                write_string(out, name);
                out.push(':');
                value.write_canonical(out);
            }
            out.push('}');
        } else {
            self.json.write(out, usize::MAX);
        }
    }

    fn find_unfit_integers(self, limit: usize, found: &mut Vec<Violation>) {
        let range = match (self.layout, self.json.as_number()) {
            (Layout::Signed, Some(Number::Unsigned(_) | Number::Float(_))) => {
                Some((i64::MIN, i64::MAX.unsigned_abs()))
            }
            (Layout::Unsigned, Some(Number::Float(_))) => Some((0, u64::MAX)),
            (Layout::Verbatim, _) if self.json.is_rounded() => Some((i64::MIN, u64::MAX)),
            _ => None,
        };
        if let Some((min, max)) = range.filter(|_| found.len() < limit) {
            found.push(Violation::new(
                self.json,
                format!("expected an integer from {min} to {max}, found one outside that range"),
                None,
            ));
        }
        self.items()
            .chain(self.written_members().map(|(_, value)| value))
            .for_each(|child| child.find_unfit_integers(limit, found));
    }
}

impl Schemas {
    /// The integers in a valid `value` that their Rust fields cannot hold, up to `limit` of them.
    pub fn unfit_integers(&self, layout: Id, value: Json<'_>, limit: usize) -> Vec<Violation> {
        let mut found = Vec::new();
        Seen::new(self, layout, value).find_unfit_integers(limit, &mut found);
        found.into_iter().map(|violation| violation.placed_in(value)).collect()
    }
}
