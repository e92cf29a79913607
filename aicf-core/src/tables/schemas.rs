//! The tables that describe values: what is valid, and how Rust holds it.

use std::sync::OnceLock;

use super::compiled_pattern::{CompiledPattern, RegexEngine};
use super::shortcut::Shortcut;
use super::{Check, FieldLayout, Id, Layout, List, Pattern, Schema, Text};
use crate::json::{Builder, Document, Json, build_json, parse_json};

/// Every schema and layout of a bundle.
#[derive(Debug, Default)]
pub struct Schemas {
    pub schemas: List<Schema>,
    pub layouts: List<Layout>,
    pub patterns: List<Pattern>,
    /// The JSON text of enum values, defaults and the values of `field` rules.
    pub constants: List<Text>,
    /// One for each of `schemas`.
    shortcuts: Box<[Shortcut]>,
    parsed_constants: OnceLock<Box<[OnceLock<Document<'static>>]>>,
    regex_engine: Option<RegexEngine>,
    compiled_patterns: OnceLock<Box<[CompiledPattern]>>,
}

impl Schemas {
    pub fn new(
        schemas: List<Schema>,
        layouts: List<Layout>,
        patterns: List<Pattern>,
        constants: List<Text>,
        regex_engine: Option<RegexEngine>,
    ) -> Self {
        Self {
            shortcuts: schemas.iter().map(Shortcut::of).collect(),
            schemas,
            layouts,
            patterns,
            constants,
            parsed_constants: OnceLock::new(),
            regex_engine,
            compiled_patterns: OnceLock::new(),
        }
    }

    #[inline]
    pub fn constant(&self, id: Id) -> Json<'_> {
        let parsed =
            self.parsed_constants.get_or_init(|| self.constants.iter().map(|_| OnceLock::new()).collect());
        let parse = || match parse_json(&self.constants[id as usize]) {
            Ok(document) => document.into_owned(),
            Err(_) => build_json(Builder::null),
        };
        parsed[id as usize].get_or_init(parse).root()
    }

    /// Whether `value` equals one of `constants`, which are sorted if there are many.
    pub fn is_among(&self, constants: &[Id], value: Json<'_>) -> bool {
        if constants.len() <= Check::SHORT_ENUM {
            constants.iter().any(|id| self.constant(*id) == value)
        } else {
            constants.binary_search_by(|id| self.constant(*id).cmp(&value)).is_ok()
        }
    }

    /// Whether `text` matches, or `None` if the step limit cut the search off.
    #[inline]
    pub fn is_match(&self, pattern: Id, text: &str) -> Option<bool> {
        self.patterns[pattern as usize].matcher.is_match(text, |source, text| {
            let unused = || self.patterns.iter().map(|_| CompiledPattern::default()).collect();
            self.compiled_patterns.get_or_init(unused)[pattern as usize].is_match(
                self.regex_engine?,
                source,
                text,
            )
        })
    }

    /// A quick test that `value` passes the row `schema`. `false` does not mean that the value is invalid,
    /// only that the row's checks must be run.
    #[inline(always)]
    pub fn surely_passes(&self, schema: Id, value: Json<'_>) -> bool {
        self.shortcuts[schema as usize].admits(value, &self.patterns)
    }

    #[inline]
    pub fn layout(&self, id: Id) -> &Layout {
        &self.layouts[id as usize]
    }

    /// The fields and the constant properties of a struct.
    #[inline]
    pub fn struct_layout(&self, id: Id) -> (&[FieldLayout], &[(Text, Text)]) {
        match self.layout(id) {
            Layout::Object { fields, fixed, .. } => (fields, fixed),
            _ => (&[], &[]),
        }
    }
}
