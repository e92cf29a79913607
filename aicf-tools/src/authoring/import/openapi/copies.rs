//! The schemas that an import copies. Each has a number, and until the files are written they all lie in one document,
//! under `$defs`, where they refer to each other as `#/$defs/<number>`.

use std::collections::HashMap;

use aicf_core::json::Json;

use super::document::{ApiDocument, dangling, segments};
use crate::authoring::import::comparison::Side;

pub struct SchemaCopy<'j> {
    pub side: Side,
    pub original: Json<'j>,
    /// The name of a shared schema, such as `Book`. A tool's own input or output has none.
    pub name: Option<String>,
    /// The numbers of the copies that this one refers to.
    pub uses: Vec<usize>,
    /// Why no tool can use it.
    pub fault: Option<String>,
}

pub struct Copies<'d, 'j> {
    pub document: &'d ApiDocument<'j>,
    pub all: Vec<SchemaCopy<'j>>,
    /// The number of the copy that is being written.
    pub current: usize,
    /// The number of each shared schema, by its side and its index in the document.
    numbers: HashMap<(Side, usize), usize>,
}

impl<'d, 'j> Copies<'d, 'j> {
    pub fn new(document: &'d ApiDocument<'j>) -> Self {
        Self { document, all: Vec::new(), current: 0, numbers: HashMap::new() }
    }

    pub fn add(&mut self, side: Side, original: Json<'j>, name: Option<String>) -> usize {
        self.all.push(SchemaCopy { side, original, name, uses: Vec::new(), fault: None });
        self.all.len() - 1
    }

    /// The reference that the current copy has in place of the vendor's `reference`.
    pub fn refer_to(&mut self, reference: &str) -> String {
        let side = self.all[self.current].side;
        let Some(target) = self.document.resolve(reference) else {
            self.all[self.current].fault.get_or_insert_with(|| dangling(reference));
            return reference.to_owned();
        };
        let number = match self.numbers.get(&(side, target.index())) {
            Some(number) => *number,
            None => self.add(side, target, Some(name_of(reference))),
        };
        self.numbers.insert((side, target.index()), number);
        self.all[self.current].uses.push(number);
        format!("#/$defs/{number}")
    }
}

pub fn number_in(reference: &str) -> Option<usize> {
    reference.strip_prefix("#/$defs/")?.parse().ok()
}

/// `Book` for `#/components/schemas/Book`, and `Book_title` for a reference to that schema's property `title`.
fn name_of(reference: &str) -> String {
    let segments = segments(reference);
    let is_telling =
        |segment: &&str| !["properties", "content", "schema", "$defs", "application/json"].contains(segment);
    match &segments[..] {
        [_, _, name] => name.clone(),
        _ => {
            let names = segments.iter().map(String::as_str).skip(if segments.len() > 2 { 2 } else { 1 });
            names.filter(is_telling).collect::<Vec<_>>().join("_")
        }
    }
}
