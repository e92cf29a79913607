//! The tables that describe values: what is valid, and how Rust holds it.

use std::sync::OnceLock;

use super::engine::Engines;
use super::shortcut::Shortcut;
use super::{Check, Field, Id, Layout, List, Pattern, Schema, Text};
use crate::json::{Builder, Document, Json};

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
    engines: OnceLock<Box<[Engines]>>,
}

impl Schemas {
    pub fn new(
        schemas: List<Schema>,
        layouts: List<Layout>,
        patterns: List<Pattern>,
        constants: List<Text>,
    ) -> Self {
        Self {
            shortcuts: schemas.iter().map(Shortcut::of).collect(),
            schemas,
            layouts,
            patterns,
            constants,
            parsed_constants: OnceLock::new(),
            engines: OnceLock::new(),
        }
    }

    #[inline]
    pub fn constant(&self, id: Id) -> Json<'_> {
        let parsed =
            self.parsed_constants.get_or_init(|| self.constants.iter().map(|_| OnceLock::new()).collect());
        let parse = || match Document::parse(&self.constants[id as usize]) {
            Ok(document) => document.into_owned(),
            Err(_) => Document::build(Builder::null),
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
        let engines = || {
            let all = self.engines.get_or_init(|| self.patterns.iter().map(|_| Engines::default()).collect());
            &all[pattern as usize]
        };
        self.patterns[pattern as usize].matcher.is_match(text, engines)
    }

    /// Whether `value` is one of those that pass the row `schema` with no need to go through its checks.
    #[inline(always)]
    pub(crate) fn surely_passes(&self, schema: Id, value: Json<'_>) -> bool {
        self.shortcuts[schema as usize].admits(value, &self.patterns)
    }

    #[inline]
    pub fn layout(&self, id: Id) -> &Layout {
        &self.layouts[id as usize]
    }

    /// The fields and the constant properties of a struct.
    #[inline]
    pub(crate) fn struct_layout(&self, id: Id) -> (&[Field], &[(Text, Text)]) {
        match self.layout(id) {
            Layout::Object { fields, fixed, .. } => (fields, fixed),
            _ => (&[], &[]),
        }
    }
}
