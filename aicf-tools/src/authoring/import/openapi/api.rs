//! Finding the operations of an OpenAPI document.

use aicf_core::json::{Document, Json};
use aicf_core::text::backticked;

use super::document::ApiDocument;
use super::operation::Operation;
use crate::authoring::import::subschemas::members_at;

const METHODS: [&str; 8] = ["get", "head", "post", "put", "patch", "delete", "options", "trace"];

pub struct Api<'j> {
    pub document: ApiDocument<'j>,
    pub operations: Vec<Operation<'j>>,
}

impl<'j> Api<'j> {
    /// An error completes a sentence that starts with the file's name.
    pub fn read(parsed: &'j Document<'static>) -> Result<Self, String> {
        let root = parsed.root();
        // In YAML, `openapi: 3.0` is a number.
        let version = root.get("openapi").or(root.get("swagger")).map(Json::to_text).unwrap_or_default();
        let parts: Vec<_> = version.trim_matches('"').split('.').take(2).collect();
        if !matches!(parts[..], ["3"] | ["3", "0" | "1"]) {
            return Err(format!(
                "is OpenAPI {}, and only 3.0 and 3.1 can be imported; convert it first",
                backticked(version.trim_matches('"'))
            ));
        }
        let document = ApiDocument::new(parsed);
        let mut operations = Vec::new();
        for (path, item) in members_at(root, "paths").filter(|(path, _)| !path.starts_with("x-")) {
            let (item, _) = document
                .follow(item)
                .map_err(|cause| format!("has the path {}, where {cause}", backticked(path)))?;
            let methods = item.members().filter(|(method, _)| METHODS.contains(&method.text()));
            operations.extend(methods.map(|(method, own)| Operation {
                method: method.text(),
                path,
                item,
                own,
            }));
        }
        if operations.is_empty() {
            return Err("has no operation under `paths`".to_owned());
        }
        Ok(Self { document, operations })
    }
}
