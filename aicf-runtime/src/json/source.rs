//! The forms in which a host can hand over JSON.

use serde_json::{Map, Value};

use super::{Builder, Document, SyntaxError};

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
        Document::parse(self.strip_prefix('\u{feff}').unwrap_or(self))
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
        Ok(Document::build(|out| out.value(self)))
    }
}

impl JsonSource for Map<String, Value> {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        Ok(Document::build(|out| out.map(self)))
    }
}

impl<T: JsonSource> JsonSource for Option<T> {
    fn read(&self) -> Result<Document<'_>, SyntaxError> {
        self.as_ref().map_or_else(|| Ok(Document::build(Builder::null)), T::read)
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

impl Builder<'_> {
    pub fn value(&mut self, value: &Value) {
        match value {
            _ if self.is_past_any_call() => self.null(),
            Value::Null => self.null(),
            Value::Bool(value) => self.bool(*value),
            Value::Number(number) => self.serde_number(number),
            Value::String(text) => self.string(text),
            Value::Array(items) => self.array(|out| items.iter().for_each(|item| out.value(item))),
            Value::Object(members) => self.map(members),
        }
    }

    fn map(&mut self, members: &Map<String, Value>) {
        self.object(|out| {
            for (name, value) in members {
                out.key(name);
                out.value(value);
            }
        });
    }

    fn serde_number(&mut self, number: &serde_json::Number) {
        if let Some(integer) = number.as_i64() {
            return self.number(super::Number::Signed(integer));
        }
        // Text is the one exact form of a number both with and without `arbitrary_precision`.
        match Document::parse(&number.to_string()) {
            Ok(document) if document.root().flaw().is_none() => self.copy(document.root(), &|_| true),
            _ => self.number(super::Number::Float(f64::NAN)),
        }
    }
}
