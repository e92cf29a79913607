//! Writing the runtime's tables as the static `CATALOG`.
//!
//! The rows make up nearly all of the generated text, and each is packed into a string, so they are written
//! directly, one to a line. Taking them through `syn` would multiply the time of an unoptimized build script.

use std::fmt::Write;

use aicf_core::tables::{Matcher, Packed, Tables};

const START: &str = r#"#[allow(unused, clippy::all, clippy::pedantic, clippy::nursery, reason = "generated")]
mod __tables {
    use super::__aicf::{self, Catalog, PackedTables, Schemas};

    pub(super) static CATALOG: ::std::sync::LazyLock<Catalog> =
        ::std::sync::LazyLock::new(|| Catalog::unpack(&PACKED));

    #[inline]
    pub(super) fn __schemas() -> &'static Schemas {
        &CATALOG.tables().schemas
    }

"#;

pub(super) fn module(tables: &Tables) -> String {
    let mut out = START.to_owned();
    let schemas = &tables.schemas;
    if let Some(pattern) =
        schemas.patterns.iter().find(|pattern| !matches!(pattern.matcher, Matcher::Automaton(_)))
    {
        let _ = writeln!(out, "    __aicf::needs_engine!({:?});", pattern.source);
    }
    out.push_str("    static PACKED: PackedTables = PackedTables {\n");
    table(&mut out, "capabilities", &tables.capabilities);
    table(&mut out, "entities", &tables.entities);
    table(&mut out, "tool_names", &tables.tool_names);
    table(&mut out, "schemas", &schemas.schemas);
    table(&mut out, "layouts", &schemas.layouts);
    table(&mut out, "patterns", &schemas.patterns);
    table(&mut out, "constants", &schemas.constants);
    table(&mut out, "expressions", &tables.expressions);
    table(&mut out, "masks", &tables.masks);
    let _ = writeln!(out, "        anthropic_strict_tools: {},", tables.anthropic_strict_tools);
    out + "    };\n}\n"
}

fn table(out: &mut String, name: &str, rows: &[impl Packed]) {
    let _ = writeln!(out, "        {name}: &[");
    let mut packed = String::new();
    for row in rows {
        packed.clear();
        row.pack(&mut packed);
        let _ = writeln!(out, "            {packed:?},");
    }
    out.push_str("        ],\n");
}
