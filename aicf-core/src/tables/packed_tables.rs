//! A bundle's tables as generated code holds them: one string for each row.

use super::packing::Unpacker;
use super::{RegexEngine, Schemas, Tables};

pub struct PackedTables {
    pub capabilities: &'static [&'static str],
    pub entities: &'static [&'static str],
    pub tool_names: &'static [&'static str],
    pub schemas: &'static [&'static str],
    pub layouts: &'static [&'static str],
    pub patterns: &'static [&'static str],
    pub constants: &'static [&'static str],
    pub expressions: &'static [&'static str],
    pub masks: &'static [&'static str],
    pub anthropic_strict_tools: u32,
}

impl PackedTables {
    pub fn unpack(&self, regex_engine: Option<RegexEngine>) -> Tables {
        Tables {
            capabilities: Unpacker::table(self.capabilities),
            entities: Unpacker::table(self.entities),
            tool_names: Unpacker::table(self.tool_names),
            schemas: Schemas::new(
                Unpacker::table(self.schemas),
                Unpacker::table(self.layouts),
                Unpacker::table(self.patterns),
                Unpacker::table(self.constants),
                regex_engine,
            ),
            expressions: Unpacker::table(self.expressions),
            masks: Unpacker::table(self.masks),
            anthropic_strict_tools: self.anthropic_strict_tools,
        }
    }
}
