//! One way in which a value breaks its schema, and where.

use std::fmt;

use crate::json::Json;
use crate::text::{printable, shorten};

/// One way in which a value breaks its schema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The JSON pointer of the value, or of its object for a missing or unknown property.
    pub pointer: String,
    pub message: String,
    pub help: Option<String>,
    /// The [`Json::index`] of what to underline: the value, or the key of an unknown property.
    pub index: usize,
    /// The [`Json::index`] of what `pointer` names.
    pub(super) subject: usize,
}

impl Violation {
    pub fn new(at: Json<'_>, message: String, help: Option<String>) -> Self {
        Self { pointer: String::new(), message, help, index: at.index(), subject: at.index() }
    }

    pub fn placed_in(self, root: Json<'_>) -> Self {
        Self { pointer: root.pointer_to(self.subject), ..self }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.pointer.is_empty() {
            write!(f, "{}: ", printable(&shorten(&self.pointer, 300)))?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// The most violations that one refusal lists.
pub const MAX_VIOLATIONS: usize = 20;
