//! Evaluates the conditions of rules and the values of history records. The generator has already parsed and
//! typed each expression, and stored it in the bundle's tables.

mod arithmetic;
mod by_value;
mod collections;
mod comparison;
mod evaluator;
mod field;
mod functions;
mod inputs;
mod meaning;
mod past;
mod said;
mod times;
mod value;
#[cfg(feature = "history")]
mod window;
mod workspace;

pub use evaluator::Evaluator;
pub use inputs::Inputs;
pub(crate) use meaning::calendar::rfc_3339;
#[cfg(feature = "history")]
pub(crate) use meaning::money;
pub use past::Past;
#[cfg(feature = "history")]
pub use past::{Key, MAX_ENTRIES, Window};
pub use value::Undecided;
