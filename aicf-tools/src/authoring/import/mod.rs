//! `aicf import`: tools that are defined elsewhere, as draft manifests.
//!
//! `openapi` and `tool_list` each read one kind of file into a `Definition` for each tool. `repair` makes its schemas
//! fit for a bundle, and `writing` saves the drafts. `originals` keeps the definitions, for `drift` to compare later.

mod comparison;
mod definition;
mod drift;
mod graph;
mod ids;
mod openapi;
mod originals;
mod parsing;
mod repair;
mod report;
mod selection;
mod source;
mod subschemas;
mod tool_file;
mod tool_list;
mod writing;

pub use drift::{Drift, DriftedTool};
pub use parsing::MAX_IMPORT_BYTES;
pub use report::{Import, Imported, Skipped};
pub use selection::Selection;
pub use tool_file::{ToolFile, import};
