//! The validator of JSON Schema. It checks arguments, facts and outputs at run time, and manifests at build
//! time.

mod applied;
mod fault;
mod filler_nulls;
mod format;
mod lookup;
mod media;
mod validator;
mod violation;

pub use fault::unknown_property;
pub use filler_nulls::without_filler_nulls;
pub use lookup::{is_among, position_from};
pub use media::{Media, find_media};
pub use validator::{declared_if_valid, is_valid, violations};
pub use violation::{MAX_VIOLATIONS, Violation};
