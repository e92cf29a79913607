//! Dispatch with generated types: the traits that a host implements, and the calls that it dispatches.

mod allowed;
mod application_call;
mod binding;
mod call;
mod handler;
mod macros;
mod resumption;
mod subset;

pub use allowed::{Allowed, Proposed};
pub use application_call::{ApplicationCall, CallError};
pub use binding::{
    BindFn, NeedsClock, NeedsFacts, NeedsHistory, NeedsJournal, Route, Serves, Supplied, bind, pass_to,
};
pub use call::Call;
pub use handler::{FactSource, Handler};
pub use resumption::Resumption;
pub use subset::{Only, Subset};
