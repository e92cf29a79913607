//! Ranking a bundle's capabilities by the words of a query. The index is built on the first search, from the
//! compiled manifests (`Tables`), so nothing extra is generated for it.

mod fields;
mod index;
mod words;

pub(crate) use index::Index;
