//! The runtime's schema tables while they are being built.

mod automaton;
mod validator;

use std::collections::HashMap;

use aicf_runtime::__private::engine::{Violation, violations};
use aicf_runtime::__private::json::Json;
use aicf_runtime::__private::tables::{Check, Id, Layout, List, Pattern, Schema, Schemas, Text, Types};
use aicf_runtime::__private::text::Suggestions;

use crate::schema::{EcmaPattern, NodeId};

/// Equal rows are stored once, which keeps generated code small.
pub struct TableBuilder {
    schemas: Vec<Schema>,
    schema_ids: HashMap<Schema, Id>,
    /// The row of each node of the model that has one.
    rows: Vec<Option<Id>>,
    patterns: Vec<Pattern>,
    pattern_ids: HashMap<String, Id>,
    constants: Vec<Text>,
    constant_ids: HashMap<String, Id>,
    /// The rows as they were when the last schemas had been added, ready to run.
    runnable: Schemas,
}

impl Default for TableBuilder {
    fn default() -> Self {
        let mut tables = Self {
            schemas: Vec::new(),
            schema_ids: HashMap::new(),
            rows: Vec::new(),
            patterns: Vec::new(),
            pattern_ids: HashMap::new(),
            constants: Vec::new(),
            constant_ids: HashMap::new(),
            runnable: Schemas::default(),
        };
        for types in [Types::ALL, Types::NONE] {
            tables.intern(Schema { types, checks: Vec::new().into() });
        }
        tables
    }
}

impl TableBuilder {
    fn intern(&mut self, row: Schema) -> Id {
        *self.schema_ids.entry(row).or_insert_with_key(|row| push(&mut self.schemas, row.clone()))
    }

    pub fn pattern(&mut self, pattern: &EcmaPattern) -> Id {
        let row = || Pattern { source: pattern.source.clone().into(), matcher: automaton::matcher(pattern) };
        *self.pattern_ids.entry(pattern.source.clone()).or_insert_with(|| push(&mut self.patterns, row()))
    }

    pub fn constant(&mut self, value: Json<'_>) -> Id {
        *self
            .constant_ids
            .entry(value.to_text())
            .or_insert_with_key(|text| push(&mut self.constants, text.clone().into()))
    }

    /// Constants for the runtime to look a value up in. It searches a long list by halves.
    pub fn constant_set(&mut self, mut values: Vec<Json<'_>>) -> List<Id> {
        if values.len() > Check::SHORT_ENUM {
            values.sort();
        }
        values.into_iter().map(|value| self.constant(value)).collect()
    }

    /// The row of a schema that admits exactly these strings.
    pub fn strings_row(&mut self, strings: Vec<&str>) -> Id {
        self.intern(Schema { types: Types::STRING, checks: vec![validator::strings_check(strings)].into() })
    }

    /// The row of a schema that has been added. Any other admits nothing.
    pub fn row(&self, node: NodeId) -> Id {
        self.rows.get(node).copied().flatten().unwrap_or(Schema::NEVER)
    }

    /// The first thing that is wrong with `value` under a schema that has been added.
    pub fn violation(&self, node: NodeId, value: Json<'_>) -> Option<Violation> {
        violations(&self.runnable, self.row(node), value, 1, &Suggestions::default()).pop()
    }

    pub fn to_schemas(&self, layouts: Vec<Layout>) -> Schemas {
        Schemas::new(
            self.schemas.clone().into(),
            layouts.into(),
            self.patterns.clone().into(),
            self.constants.clone().into(),
        )
    }
}

pub(crate) fn push<T>(table: &mut Vec<T>, row: T) -> Id {
    table.push(row);
    table.len() as Id - 1
}
