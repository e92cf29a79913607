//! The one evaluator of conditions and records. It reads rows that the generator has parsed and typed.

mod arithmetic;
mod collections;
mod comparison;
mod evaluator;
mod field;
mod functions;
mod inputs;
mod said;
mod value;
mod workspace;

pub use evaluator::Evaluator;
pub use inputs::Inputs;
pub use value::Undecided;
