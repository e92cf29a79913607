//! The tools as MCP over streamable HTTP.

mod glue;
mod http;
mod reviews;

pub use http::serve;
