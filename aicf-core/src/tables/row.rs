//! What rows are made of.

use std::borrow::Cow;

/// A position in a table.
pub type Id = u32;
/// Text that is borrowed from generated code, and owned in the generator.
pub type Text = Cow<'static, str>;
/// A list inside a row, or a whole table of rows.
pub type List<T> = Cow<'static, [T]>;
