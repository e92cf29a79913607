//! The one evaluator of conditions and records. It reads rows that the generator has parsed and typed.

mod collections;
mod evaluator;
mod field;
mod inputs;
mod operators;
mod said;
mod value;

pub use evaluator::Evaluator;
pub use inputs::Inputs;
pub use value::Undecided;
