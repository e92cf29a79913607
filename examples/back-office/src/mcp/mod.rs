//! The tools as MCP over streamable HTTP.

mod glue;
mod http;

pub use http::routes;
