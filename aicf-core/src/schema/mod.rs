//! The validator of JSON Schema. It checks arguments, facts and outputs at run time, and manifests at build
//! time.

mod fault;
mod lookup;
mod validator;
mod violation;

pub use fault::unknown_property;
pub use lookup::{is_among, position_from, tagged_case};
pub use validator::{Validator, declared_if_valid, is_valid, violations};
pub use violation::{MAX_VIOLATIONS, Violation};
