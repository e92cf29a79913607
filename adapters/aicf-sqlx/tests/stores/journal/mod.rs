//! The journal on each store.

pub mod crashes;
pub mod model;
pub mod races;
pub mod rows;
mod shop;
