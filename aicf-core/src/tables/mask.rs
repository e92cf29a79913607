//! What an audit event may show of a value.

use super::{Id, List, Text};

/// How one place in a value is logged at the level `redacted`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mask {
    /// Nothing of it is shown.
    Hidden,
    /// All of it is shown.
    Shown,
    /// A boolean or null is shown, and so is a string or a number that `shows_scalars` or `constants`
    /// vouches for. Lists and objects are gone through if their masks are here.
    Partial {
        shows_scalars: bool,
        /// Sorted, if there are many.
        constants: List<Id>,
        items: Option<Id>,
        properties: Option<List<(Text, Id)>>,
        /// For undeclared members. Without it they are left out, since their names are data too.
        others: Option<Id>,
    },
}

impl Mask {
    /// The first row of every table.
    pub const HIDDEN: Id = 0;
}
