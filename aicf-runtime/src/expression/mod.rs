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
mod said;
mod times;
mod value;
mod workspace;

pub use evaluator::Evaluator;
pub use inputs::Inputs;
pub use value::Undecided;
