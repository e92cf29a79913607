//! The fourth stage: from the resolved bundle to the runtime's tables and a plan of the Rust types. It
//! cannot fail.

mod catalog;
mod layouts;
mod masks;
mod policy;
mod shapes;
pub(crate) mod types;

use aicf_runtime::Catalog;

pub(crate) use layouts::Layouts;

use crate::resolve::Resolved;
use crate::tables::TableBuilder;

pub(crate) struct Lowered {
    pub plan: types::Plan,
    pub layouts: Layouts,
    pub catalog: Catalog,
}

pub(crate) fn lower(bundle: &Resolved, mut tables: TableBuilder) -> Lowered {
    let plan = types::plan(bundle, &tables);
    let layouts = Layouts::new(&plan, &mut tables);
    let catalog = catalog::catalog(bundle, &plan, &layouts, tables);
    Lowered { plan, layouts, catalog }
}
