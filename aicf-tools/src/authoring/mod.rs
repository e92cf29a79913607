//! Writing manifests: a starter bundle, one more capability, or tools that are defined elsewhere.
//!
//! Nothing here overwrites a file.
//!
//! ```
//! use aicf_tools::{Bundle, authoring};
//! use aicf_runtime::CapabilityType;
//!
//! let folder = tempfile::tempdir()?;
//! authoring::init(folder.path())?;
//! let scaffold = authoring::new_capability(folder.path(), "shop.order.cancel", CapabilityType::WriteCommit)?;
//! assert!(scaffold.handler.contains("impl Handler<tools::shop::order::cancel::Capability>"));
//! assert_eq!(Bundle::load(folder.path())?.catalog().capabilities().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod destination;
mod draft;
mod import;
mod names;
mod scaffold;
mod yaml;

pub use import::{
    Drift, DriftedTool, Import, Imported, MAX_IMPORT_BYTES, Selection, Skipped, ToolFile, import,
};
pub use scaffold::{NewCapability, Starter, init, new_capability};
