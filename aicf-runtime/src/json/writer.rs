//! A document as text, or through serde.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::scan::plain_end;
use super::{Json, Kind, Number};
use crate::text::{VALUE_LENGTH, backticked, shorten};

/// Writes `text` as a JSON string. Stored digests depend on these escapes, so they never change.
pub fn write_string(out: &mut String, text: &str) {
    out.push('"');
    let mut from = 0;
    loop {
        let end = plain_end(text.as_bytes(), from);
        out.push_str(&text[from..end]);
        match text.as_bytes().get(end) {
            None => break,
            Some(b'"') => out.push_str("\\\""),
            Some(b'\\') => out.push_str("\\\\"),
            Some(b'\n') => out.push_str("\\n"),
            Some(b'\r') => out.push_str("\\r"),
            Some(b'\t') => out.push_str("\\t"),
            Some(control) => out.push_str(&format!("\\u{control:04x}")),
        }
        from = end + 1;
    }
    out.push('"');
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    write_string(&mut out, text);
    out
}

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

impl Json<'_> {
    /// Compact JSON text, with members in their order.
    pub fn to_text(self) -> String {
        let mut out = String::with_capacity(self.size() + 2 * (self.end() - self.index()) + 16);
        self.write(&mut out, usize::MAX);
        out
    }

    /// Writes compact JSON, and skips further children once `out` is longer than `enough`.
    pub(crate) fn write(self, out: &mut String, enough: usize) {
        let (open, close) = match self.kind() {
            Kind::Null => return out.push_str("null"),
            Kind::Bool(value) => return out.push_str(if value { "true" } else { "false" }),
            Kind::Number(number) => return write!(out, "{number}").unwrap_or_default(),
            Kind::String(text) => return write_string(out, &text[..text.ceil_char_boundary(enough)]),
            Kind::Array => ('[', ']'),
            Kind::Object => ('{', '}'),
        };
        out.push(open);
        let mut next = self.index() + 1;
        while next < self.end() && out.len() <= enough {
            if next > self.index() + 1 {
                out.push(',');
            }
            if self.is_object() {
                self.document.at(next).write(out, enough);
                out.push(':');
                next += 1;
            }
            let child = self.document.at(next);
            child.write(out, enough);
            next = child.end();
        }
        out.push(close);
    }

    pub fn to_value(self) -> serde_json::Value {
        // Keys are strings and numbers are finite, so this cannot fail.
        serde_json::to_value(self).unwrap_or_default()
    }
}

impl fmt::Debug for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.kind() {
            Kind::Null => serializer.serialize_unit(),
            Kind::Bool(value) => serializer.serialize_bool(value),
            Kind::Number(Number::Signed(value)) => serializer.serialize_i64(value),
            Kind::Number(Number::Unsigned(value)) => serializer.serialize_u64(value),
            Kind::Number(Number::Float(value)) => serializer.serialize_f64(value),
            Kind::String(text) => serializer.serialize_str(text),
            Kind::Array => serializer.collect_seq(self.items()),
            Kind::Object => serializer.collect_map(self.members().map(|(key, value)| (key.text(), value))),
        }
    }
}
