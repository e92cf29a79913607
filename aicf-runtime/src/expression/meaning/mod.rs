//! Computing with what strings stand for: money, times and places. These functions know nothing of expressions.
//! Each gives `None` where the answer is undecided.

pub(crate) mod calendar;
pub(crate) mod money;
pub(super) mod places;
pub(super) mod public_address;
mod zone;

pub(super) use zone::Zone;
