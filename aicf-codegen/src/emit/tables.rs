//! The catalog as static items.

use std::fmt::Write;

use aicf_runtime::__private::tables::{Matcher, Tables};

use super::literal::Literal;

/// rustc's time for one item grows faster than its size, so a long table is put together from parts.
const BYTES_PER_ITEM: usize = 2000;

pub(super) fn module(tables: &Tables) -> String {
    let mut out = format!(
        "#[allow(unused, clippy::all, clippy::pedantic, clippy::nursery, reason = \"generated\")]
mod __tables {{
    use super::__aicf::{{Catalog, tables::*}};
    use ::std::borrow::Cow::Borrowed as B;

    pub(super) static CATALOG: Catalog = Catalog::new(Tables::new(
        B(&CAPABILITIES),
        B(&ENTITIES),
        B(&TOOL_NAMES),
        Schemas::new(B(&SCHEMAS), B(&LAYOUTS), B(&PATTERNS), B(&CONSTANTS)),
        B(&EXPRESSIONS),
        B(&MASKS),
        {},
    ));
",
        tables.anthropic_strict_tools
    );
    let schemas = &tables.schemas;
    if let Some(pattern) =
        schemas.patterns.iter().find(|pattern| !matches!(pattern.matcher, Matcher::Automaton(_)))
    {
        let _ = writeln!(out, "    super::__aicf::needs_engine!({:?});", pattern.source);
    }
    table(&mut out, "CAPABILITIES", "CapabilityInfo", &tables.capabilities);
    table(&mut out, "ENTITIES", "EntityInfo", &tables.entities);
    table(&mut out, "TOOL_NAMES", "(Text, Id)", &tables.tool_names);
    table(&mut out, "SCHEMAS", "Schema", &schemas.schemas);
    table(&mut out, "LAYOUTS", "Layout", &schemas.layouts);
    table(&mut out, "PATTERNS", "Pattern", &schemas.patterns);
    table(&mut out, "CONSTANTS", "Text", &schemas.constants);
    table(&mut out, "EXPRESSIONS", "Expression", &tables.expressions);
    table(&mut out, "MASKS", "Mask", &tables.masks);
    out + "}\n"
}

fn table(out: &mut String, name: &str, row_type: &str, rows: &[impl Literal]) {
    let (mut parts, mut row) = (String::new(), String::new());
    let _ = writeln!(out, "\n    static {name}: [{row_type}; {}] = [", rows.len());
    for (position, value) in rows.iter().enumerate() {
        row.clear();
        value.write(&mut row);
        if row.len() > BYTES_PER_ITEM {
            let _ = writeln!(parts, "    const {name}_{position}: {row_type} = {row};");
            row = format!("{name}_{position}");
        }
        let _ = writeln!(out, "        /* {position} */ {row},");
    }
    out.extend(["    ];\n", &parts]);
}
