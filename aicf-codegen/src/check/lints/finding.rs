//! What a lint finds in an expression.

use aicf_core::tables::Id;

use crate::code::Code;

pub(super) struct Finding {
    pub code: Code,
    pub node: Id,
    pub message: String,
    /// The spelling that works.
    pub help: String,
}

impl Finding {
    pub fn new(code: Code, node: Id, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, node, message: message.into(), help: help.into() }
    }
}
