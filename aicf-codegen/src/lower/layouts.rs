//! From the plan of the Rust types to the runtime's layout table.

use std::collections::HashMap;

use aicf_runtime::__private::{Field, Guard, Id, Layout, List, Presence, Text, Variant};

use super::types::{self, Body, Plan, Selector, Type};
use crate::tables::{Tables, push};

pub(crate) struct Layouts {
    pub rows: Vec<Layout>,
    /// The row of each definition of the plan.
    pub definitions: Vec<Id>,
    /// The rows of each capability's input and output.
    pub roots: Vec<[Id; 2]>,
    unnamed: HashMap<Layout, Id>,
}

impl Layouts {
    pub fn new(plan: &Plan, tables: &mut Tables) -> Self {
        let mut rows = vec![Layout::Verbatim];
        // Every definition has its row first, since they refer to each other.
        let reserve = |definition: &types::Definition| {
            if matches!(definition.body, Body::Strings(_)) {
                Layout::VERBATIM
            } else {
                push(&mut rows, Layout::Verbatim)
            }
        };
        let definitions = plan.definitions.iter().map(reserve).collect();
        let mut layouts = Self { rows, definitions, roots: Vec::new(), unnamed: HashMap::new() };
        for (position, definition) in plan.definitions.iter().enumerate() {
            let row = layouts.definitions[position] as usize;
            layouts.rows[row] = layouts.of_body(&definition.body, tables);
        }
        layouts.roots = plan
            .capabilities
            .iter()
            .map(|capability| [layouts.of_type(&capability.input), layouts.of_type(&capability.output)])
            .collect();
        layouts
    }

    fn of_body(&mut self, body: &Body, tables: &mut Tables) -> Layout {
        let text = |string: &String| Text::Owned(string.clone());
        match body {
            Body::Strings(_) => Layout::Verbatim,
            Body::Struct { fields, fixed, rest } => {
                let field = |field: &types::Field| Field {
                    name: text(&field.wire_name),
                    layout: self.of_type(&field.ty),
                    presence: match &field.presence {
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
                Layout::Object { fields, fixed, rest: rest.as_ref().map(|(_, ty)| self.of_type(ty)) }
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
                Layout::Union(variants.iter().map(variant).collect())
            }
        }
    }

    fn of_type(&mut self, ty: &Type) -> Id {
        let layout = match ty {
            Type::Any | Type::Null | Type::Bool | Type::String => return Layout::VERBATIM,
            Type::Named(definition) => return self.definitions[*definition],
            Type::Nullable(inner) => return self.of_type(inner),
            Type::Signed => Layout::Signed,
            Type::Unsigned => Layout::Unsigned,
            Type::Float => Layout::Float,
            Type::List(item) => Layout::List(self.of_type(item)),
            Type::Map(value) => Layout::Object {
                fields: List::default(),
                fixed: List::default(),
                rest: Some(self.of_type(value)),
            },
            Type::Tuple(items) => Layout::Tuple(items.iter().map(|item| self.of_type(item)).collect()),
        };
        *self.unnamed.entry(layout).or_insert_with_key(|layout| push(&mut self.rows, layout.clone()))
    }
}
