//! What an audit event may show of a value.

use super::{Id, List, Text};

/// How one place in a value is logged at the level `redacted`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mask {
    /// Nothing of the value is shown.
    Hidden,
    /// The whole value is shown.
    Shown,
    /// A boolean or null is shown. A string or a number is shown if `shows_scalars` is set or if it is one of
    /// `constants`. The items of a list are logged with the mask `items`, and the members of an object with
    /// the masks in `properties`. Without those masks, the list or object is hidden.
    Partial {
        shows_scalars: bool,
        /// The rows of `Schemas::constants` that may be shown, sorted if there are many.
        constants: List<Id>,
        items: Option<Id>,
        properties: Option<List<(Text, Id)>>,
        /// The mask for undeclared members. If it is `None` they are left out, since their names are data
        /// too.
        others: Option<Id>,
    },
}

impl Mask {
    /// The first row of every table.
    pub const HIDDEN: Id = 0;
}
