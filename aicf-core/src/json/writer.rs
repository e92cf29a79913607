//! A value as text for a message or for a digest.

use std::fmt;

use super::{Json, Kind, write_string};
use crate::text::{VALUE_LENGTH, backticked, shorten};

/// A value as JSON, in backticks and cut short, for a message.
pub fn shown(value: Json<'_>) -> String {
    let mut text = String::new();
    value.write(&mut text, VALUE_LENGTH);
    backticked(&shorten(&text, VALUE_LENGTH))
}

/// Compact JSON with members sorted bytewise and one spelling for each number. Idempotency keys and
/// approvals hash this text, so it never changes.
pub fn canonical(value: Json<'_>) -> String {
    let mut out = String::new();
    write_canonical(&mut out, value);
    out
}

fn write_canonical(out: &mut String, value: Json<'_>) {
    match value.kind() {
        Kind::Array => {
            out.push('[');
            for (position, item) in value.items().enumerate() {
                if position > 0 {
                    out.push(',');
                }
                write_canonical(out, item);
            }
            out.push(']');
        }
        Kind::Object => {
            out.push('{');
            for (position, (name, member)) in value.sorted_members().into_iter().enumerate() {
                if position > 0 {
                    out.push(',');
                }
                write_string(out, name);
                out.push(':');
                write_canonical(out, member);
            }
            out.push('}');
        }
        _ => value.write(out, usize::MAX),
    }
}

impl fmt::Debug for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}
