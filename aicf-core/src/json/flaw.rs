//! Well-formed JSON that is refused all the same.

use crate::text::backticked;

/// How deep arguments and manifests may nest.
pub const MAX_DEPTH: usize = 100;

/// Why a value that parses cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    DuplicateKey,
    ReservedKey,
    LoneSurrogate,
    NotFinite,
    TooDeep,
}

impl Flaw {
    /// `key` is the text of the node that has the flaw.
    pub fn describe(self, key: &str) -> String {
        match self {
            Self::DuplicateKey => format!("duplicate key {}", backticked(key)),
            Self::ReservedKey => format!("the key {} is reserved", backticked(key)),
            Self::LoneSurrogate => "a string holds half of a surrogate pair".to_owned(),
            Self::NotFinite => "a number is not finite, or is too large for 64-bit floating point".to_owned(),
            Self::TooDeep => format!("values are nested more than {MAX_DEPTH} deep"),
        }
    }
}
