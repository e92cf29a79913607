//! What `aicf-tools` and the fuzz targets need. None of it is part of the API, and all of it can change in
//! any release.

pub use crate::check::check_mcp_headers;
pub use crate::diagnostic::Problems;
pub use crate::load::{Files, parse_any_size, parse_file, parse_yaml};
pub use crate::provider::tool_names;
pub use crate::source::{Excerpt, SourceFile, Spot};
pub use crate::tables::TableBuilder;

pub mod expression {
    pub use crate::expression::*;
}

pub mod manifest {
    pub use crate::manifest::*;
}

pub mod names {
    pub use crate::names::*;
}

pub mod resolve {
    pub use crate::resolve::*;
}

pub mod schema {
    pub use crate::schema::*;
}
