//! Following the references in an OpenAPI document.

use std::cell::RefCell;
use std::collections::HashMap;

use aicf_core::json::{Document, Json};
use aicf_core::text::backticked;
use percent_encoding::percent_decode_str;

use crate::authoring::import::subschemas::text_at;

/// How many references and `allOf`s are followed for one value. A bundle allows no more, and a loop ends here.
pub const MAX_CHAIN: usize = 64;

pub struct ApiDocument<'j> {
    parsed: &'j Document<'static>,
    /// The index of each member of each object that a reference has looked into, so that many references into a large `components`
    /// take linear time.
    indexes: RefCell<HashMap<usize, HashMap<String, usize>>>,
}

impl<'j> ApiDocument<'j> {
    pub fn new(parsed: &'j Document<'static>) -> Self {
        Self { parsed, indexes: RefCell::default() }
    }

    /// The value that a reference such as `#/components/schemas/Book` names.
    pub fn resolve(&self, reference: &str) -> Option<Json<'j>> {
        reference.starts_with("#/").then_some(())?;
        segments(reference).iter().try_fold(self.parsed.root(), |parent, segment| {
            if !parent.is_object() {
                return parent.child(segment);
            }
            let mut indexes = self.indexes.borrow_mut();
            let members =
                || parent.members().map(|(name, value)| (name.text().to_owned(), value.index())).collect();
            indexes
                .entry(parent.index())
                .or_insert_with(members)
                .get(segment)
                .map(|index| self.parsed.at(*index))
        })
    }

    /// A path item, parameter, body or response, each of which may be a reference to one. The second value is the
    /// reference that named it.
    pub fn follow(&self, mut object: Json<'j>) -> Result<(Json<'j>, Option<&'j str>), String> {
        let mut last = None;
        for _ in 0..MAX_CHAIN {
            let Some(reference) = text_at(object, "$ref") else { return Ok((object, last)) };
            object = self.resolve(reference).ok_or_else(|| dangling(reference))?;
            last = Some(reference);
        }
        Err(format!("the reference {} leads in a circle", backticked(last.unwrap_or_default())))
    }

    /// `schema`, and the schemas that apply with it through `$ref` and `allOf`, the nearest first.
    pub fn parts(&self, schema: Json<'j>) -> Vec<Json<'j>> {
        let mut parts = vec![schema];
        let mut next = 0;
        while let Some(part) = parts.get(next).copied().filter(|_| next < MAX_CHAIN) {
            parts.extend(text_at(part, "$ref").and_then(|reference| self.resolve(reference)));
            parts.extend(part.get("allOf").into_iter().flat_map(Json::items));
            next += 1;
        }
        parts
    }

    /// The value of `keyword` in the nearest of the [`parts`](Self::parts) of `schema` that has one.
    pub fn nearest(&self, schema: Json<'j>, keyword: &str) -> Option<Json<'j>> {
        self.parts(schema).into_iter().find_map(|part| part.get(keyword))
    }

    pub fn has_flag(&self, schema: Json<'j>, flag: &str) -> bool {
        self.nearest(schema, flag).and_then(Json::as_bool) == Some(true)
    }
}

/// The keys that a reference goes through.
pub fn segments(reference: &str) -> Vec<String> {
    let pointer = percent_decode_str(reference).decode_utf8_lossy();
    pointer.split('/').skip(1).map(|segment| segment.replace("~1", "/").replace("~0", "~")).collect()
}

pub fn dangling(reference: &str) -> String {
    let advice = if reference.starts_with('#') { "" } else { "; bundle the API into one file first" };
    format!("the reference {} names nothing in this file{advice}", backticked(reference))
}
