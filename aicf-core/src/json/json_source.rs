//! The forms in which a host can hand over JSON.

use serde_json::{Map, Value};

use super::{Builder, Document, Number, SyntaxError, build_json, parse_json};

/// JSON as text, as bytes, or as a `serde_json` value. `None` reads as null.
pub trait JsonSource {
    #[doc(hidden)]
    fn read(&self) -> Result<Document<'_>, SyntaxError>;

    /// The JSON as text, if that is how it is held.
    #[doc(hidden)]
    fn as_text(&self) -> Option<&str> {
        None
    }
}

impl JsonSource for str {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        parse_json(self.strip_prefix('\u{feff}').unwrap_or(self))
    }

    fn as_text(&self) -> Option<&str> {
        Some(self)
    }
}

impl JsonSource for String {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        self.as_str().read()
    }

    fn as_text(&self) -> Option<&str> {
        Some(self)
    }
}

impl JsonSource for [u8] {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        let not_text =
            |error: std::str::Utf8Error| SyntaxError { offset: error.valid_up_to(), cause: "invalid UTF-8" };
        str::from_utf8(self).map_err(not_text)?.read()
    }

    fn as_text(&self) -> Option<&str> {
        str::from_utf8(self).ok()
    }
}

impl JsonSource for Vec<u8> {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        self.as_slice().read()
    }

    fn as_text(&self) -> Option<&str> {
        self.as_slice().as_text()
    }
}

impl JsonSource for Value {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        Ok(build_json(|out| add_value(out, self)))
    }
}

impl JsonSource for Map<String, Value> {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        Ok(build_json(|out| add_map(out, self)))
    }
}

impl<T: JsonSource> JsonSource for Option<T> {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        self.as_ref().map_or_else(|| Ok(build_json(Builder::null)), T::read)
    }

    fn as_text(&self) -> Option<&str> {
        self.as_ref()?.as_text()
    }
}

impl<T: JsonSource + ?Sized> JsonSource for &T {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        T::read(self)
    }

    fn as_text(&self) -> Option<&str> {
        T::as_text(self)
    }
}

/// Adds a `serde_json` value to a document.
pub fn add_value(out: &mut Builder<'_>, value: &Value) {
    match value {
        _ if out.is_past_any_call() => out.null(),
        Value::Null => out.null(),
        Value::Bool(value) => out.bool(*value),
        Value::Number(number) => add_number(out, number),
        Value::String(text) => out.string(text),
        Value::Array(items) => out.array(|out| items.iter().for_each(|item| add_value(out, item))),
        Value::Object(members) => add_map(out, members),
    }
}

fn add_map(out: &mut Builder<'_>, members: &Map<String, Value>) {
    out.object(|out| {
        for (name, value) in members {
            out.key(name);
            add_value(out, value);
        }
    });
}

fn add_number(out: &mut Builder<'_>, number: &serde_json::Number) {
    if let Some(integer) = number.as_i64() {
        return out.number(Number::Signed(integer));
    }
    // Text is the one exact form of a number both with and without `arbitrary_precision`.
    match parse_json(&number.to_string()) {
        Ok(document) if document.root().flaw().is_none() => out.copy(document.root(), &|_| true),
        _ => out.number(Number::Float(f64::NAN)),
    }
}
