//! The generator's fourth stage: from the resolved bundle to the providers' descriptors, the runtime's tables
//! and a plan of the Rust types. It cannot fail.

mod descriptors;
mod digest;
mod history_forms;
mod layouts;
mod masks;
mod policy;
mod shapes;
mod shown_facts;
mod tables;
pub(crate) mod types;

use std::sync::Arc;

use aicf_core::tables::Tables;
pub(crate) use descriptors::{Descriptors, render_descriptors};
pub use digest::schema_terms;
pub use history_forms::reads_whole_list;
pub(crate) use layouts::Layouts;

use crate::resolve::Resolved;
use crate::tables::TableBuilder;

pub(crate) struct Lowered {
    pub plan: types::Plan,
    pub layouts: Layouts,
    pub tables: Arc<Tables>,
}

pub(crate) fn lower(bundle: &Resolved, descriptors: Vec<Descriptors>, mut builder: TableBuilder) -> Lowered {
    let plan = types::plan(bundle, &builder);
    let layouts = Layouts::new(&plan, &mut builder);
    let tables = Arc::new(tables::tables(bundle, descriptors, &plan, &layouts, builder));
    Lowered { plan, layouts, tables }
}
