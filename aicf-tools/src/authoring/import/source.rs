//! The two kinds of file that can be imported, behind one set of methods.

use std::collections::HashMap;
use std::path::Path;

use aicf_core::json::{Document, Json};
use aicf_core::text::backticked;

use super::definition::{Definition, Heading};
use super::openapi::Api;
use super::parsing::is_openapi;
use super::tool_list::Listing;
use crate::Error;

pub enum Source<'j> {
    Api(Api<'j>),
    Tools(Listing<'j>),
}

impl<'j> Source<'j> {
    pub fn of(path: &Path, documents: &'j [Document<'static>]) -> Result<Self, Error> {
        let refusal =
            |cause: &str| Error::Request(format!("{} {cause}", backticked(&path.to_string_lossy())));
        if let [document] = documents
            && is_openapi(document.root())
        {
            return Api::read(document).map(Self::Api).map_err(|cause| refusal(&cause));
        }
        let listing = Listing::of(documents);
        if listing.tools.is_empty() && listing.next_cursor.is_none() {
            return Err(refusal(
                "lists no tools; give an OpenAPI file, a list of tools, or a request or a response that holds one",
            ));
        }
        Ok(Self::Tools(listing))
    }

    pub fn headings(&self) -> Vec<Heading> {
        match self {
            Self::Api(api) => api.operations.iter().map(|operation| operation.heading()).collect(),
            Self::Tools(listing) => listing.tools.iter().map(|tool| tool.heading()).collect(),
        }
    }

    /// The tool at `position`, or why it cannot be one.
    pub fn definition(&self, position: usize) -> Result<Definition, String> {
        match self {
            Self::Api(api) => api.operations[position].definition(&api.document),
            Self::Tools(listing) => listing.tools[position].definition(),
        }
    }

    /// The schema that an operation's `$ref` names. A provider's tool has its references inside its own schemas.
    pub fn shared_schema(&self, reference: &str) -> Option<Json<'j>> {
        match self {
            Self::Api(api) => api.document.resolve(reference),
            Self::Tools(_) => None,
        }
    }
}

/// For each tool, what finds it again in a later version of its file: an operation's route, or a tool's namespace and
/// name with how many earlier tools have the same.
pub fn keys(headings: &[Heading]) -> Vec<String> {
    let mut counts = HashMap::new();
    let key = |heading: &Heading| {
        heading.route.clone().unwrap_or_else(|| {
            let [namespace, name] =
                [&heading.namespace, &heading.name].map(|part| part.as_deref().unwrap_or(""));
            let key = format!("{namespace}/{name}");
            let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            format!("{key}/{count}")
        })
    };
    headings.iter().map(key).collect()
}
