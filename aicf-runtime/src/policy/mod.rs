//! The one decision function, [`decide`], and what goes into it and comes out.

mod decide;
mod decision;
mod declared_facts;
mod format_1_0;
mod reason;
mod request;
mod rules;
mod unchecked;

pub(crate) use decide::{Evidence, decide};
pub use decision::Decision;
pub(crate) use declared_facts::DeclaredFacts;
pub use declared_facts::InvalidFact;
pub use format_1_0::Audit;
pub use reason::{Reason, ReasonCode};
pub use request::{Caller, Request};
pub use rules::effect_of_undecided;
pub(crate) use rules::try_shadow;
pub(crate) use unchecked::decide_unchecked;
