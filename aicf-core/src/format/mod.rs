//! What strings of a `format` mean: `19.9` and `19.90` are one decimal, and `Example.com.` is `example.com`.
//!
//! A rule must not read a value one way while the handler's library reads it another. A value that libraries
//! disagree on, such as the path `a/../b`, is therefore *doubtful*, and a rule that depends on it is undecided.

mod decimal;
mod host;
mod normal;
mod path;
mod place;
mod syntax;
mod uri;

pub use decimal::Decimal;
pub use host::{Host, mail_domain};
pub use normal::{Normal, Unreadable, read};
pub use path::FilePath;
pub use place::{Hosts, Place};
pub use syntax::has_format;
pub use uri::Uri;
