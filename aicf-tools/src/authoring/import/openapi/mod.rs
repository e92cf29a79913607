//! An OpenAPI 3.0 or 3.1 document, each of whose operations can be a tool.

mod api;
mod body;
mod copies;
mod document;
mod inputs;
mod operation;
mod outputs;
mod parameters;
mod preparing;
mod styles;

pub use api::Api;
pub use preparing::prepare;
