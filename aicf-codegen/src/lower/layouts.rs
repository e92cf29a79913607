//! From the plan of the Rust types to the runtime's layout table. A layout tells the runtime how a Rust type
//! holds a JSON value: a struct's fields and defaults, for example.

use std::collections::{BTreeMap, HashMap};

use aicf_core::tables::{FieldLayout, Guard, Id, Layout, List, Presence, Rest, Schema, Text, Variant};

use super::types::{self, Body, Plan, Selector, Type};
use crate::schema::NodeId;
use crate::tables::{TableBuilder, push};

pub(crate) struct Layouts {
    pub rows: Vec<Layout>,
    /// The row of each definition of the plan.
    pub definitions: Vec<Id>,
    /// The row of each of the plan's roots.
    pub roots: BTreeMap<NodeId, Id>,
    unnamed: HashMap<Layout, Id>,
}

impl Layouts {
    pub fn new(plan: &Plan, tables: &mut TableBuilder) -> Self {
        let mut rows = vec![Layout::Verbatim];
        // Reserve a row for every definition before filling any in, since definitions refer to each other.
        let reserve = |definition: &types::Definition| {
            if matches!(definition.body, Body::Strings(_)) {
                Layout::VERBATIM
            } else {
                push(&mut rows, Layout::Verbatim)
            }
        };
        let definitions = plan.definitions.iter().map(reserve).collect();
        let mut layouts = Self { rows, definitions, roots: BTreeMap::new(), unnamed: HashMap::new() };
        for (position, definition) in plan.definitions.iter().enumerate() {
            let row = layouts.definitions[position] as usize;
            layouts.rows[row] = layouts.of_definition(definition, tables);
        }
        layouts.roots = plan.roots.iter().map(|(schema, ty)| (*schema, layouts.of_type(ty))).collect();
        layouts
    }

    fn of_definition(&mut self, definition: &types::Definition, tables: &mut TableBuilder) -> Layout {
        let text = |string: &String| Text::Owned(string.clone());
        match &definition.body {
            Body::Strings(_) => Layout::Verbatim,
            Body::Struct { fields, fixed, rest } => {
                let field = |field: &types::Field| FieldLayout {
                    name: text(&field.wire_name),
                    layout: self.of_type(&field.ty),
                    presence: match &field.presence {
                        _ if field.has_unfilled_default => Presence::Unfilled,
                        types::Presence::Required => Presence::Required,
                        types::Presence::NullByDefault => Presence::NullByDefault,
                        types::Presence::Optional | types::Presence::ThreeState => Presence::Optional,
                        types::Presence::Defaulted(value) => {
                            Presence::Defaulted(tables.constant(value.json()))
                        }
                    },
                };
                let fields = fields.iter().map(field).collect();
                let fixed = fixed.iter().map(|(name, value)| (text(name), text(value))).collect();
                let rest = match rest {
                    types::Rest::Closed | types::Rest::Refused => Rest::Refused,
                    types::Rest::Declared(_, ty) => Rest::Declared(self.of_type(ty)),
                    types::Rest::Overflow(_, None) => Rest::Overflow(Schema::ANY),
                    types::Rest::Overflow(_, Some(names)) => {
                        Rest::Overflow(tables.strings_row(names.iter().map(String::as_str).collect()))
                    }
                };
                Layout::Object { fields, fixed, rest, size: definition.size }
            }
            Body::Union(variants) => {
                let variant = |variant: &types::Variant| Variant {
                    types: variant.types,
                    guard: match &variant.selector {
                        Selector::Type => Guard::Always,
                        Selector::Tag(tag, names) => Guard::Tag(text(tag), names.iter().map(text).collect()),
                        Selector::Branches(schemas) => {
                            Guard::Valid(schemas.iter().map(|schema| tables.row(*schema)).collect())
                        }
                    },
                    layout: self.of_type(&variant.ty),
                };
                Layout::Union { variants: variants.iter().map(variant).collect(), size: definition.size }
            }
        }
    }

    fn of_type(&mut self, ty: &Type) -> Id {
        let layout = match ty {
            Type::Any | Type::Null | Type::Bool | Type::String => return Layout::VERBATIM,
            Type::Named(definition) => return self.definitions[*definition],
            Type::Nullable(inner) | Type::Host(_, inner) => return self.of_type(inner),
            Type::Signed => Layout::Signed,
            Type::Unsigned => Layout::Unsigned,
            Type::Float => Layout::Float,
            Type::Uuid => Layout::Uuid,
            Type::List(item) => Layout::List(self.of_type(item)),
            Type::Map(value) => Layout::Object {
                fields: List::default(),
                fixed: List::default(),
                rest: Rest::Declared(self.of_type(value)),
                size: 0,
            },
            Type::Tuple(items) => Layout::Tuple(items.iter().map(|item| self.of_type(item)).collect()),
        };
        *self.unnamed.entry(layout).or_insert_with_key(|layout| push(&mut self.rows, layout.clone()))
    }
}
