//! A provider's list of tools: MCP's, OpenAI's, Anthropic's, Gemini's and the rest.

mod listing;
mod preparing;
mod schemas;
mod tool;

pub use listing::Listing;
pub use preparing::prepare;
