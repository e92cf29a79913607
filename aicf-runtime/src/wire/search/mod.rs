//! Ranking a bundle's capabilities by the words of a query. The index is made on the first search, from
//! what the tables hold anyway.

mod fields;
mod index;
mod words;

pub(crate) use index::Index;
