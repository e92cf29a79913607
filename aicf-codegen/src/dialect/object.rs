//! JSON text that is put together from pieces, with keys in the order given.

use aicf_core::json::{quoted, write_string};

/// A JSON object whose values are already text. Descriptors share large pieces this way, and keep the
/// author's order whatever features `serde_json` is built with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object(pub Vec<(String, String)>);

impl Object {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Adds a member that is not there yet.
    pub fn push(&mut self, key: &str, json: impl Into<String>) {
        self.0.push((key.to_owned(), json.into()));
    }

    pub fn set(&mut self, key: &str, json: impl Into<String>) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, value)) => *value = json.into(),
            None => self.push(key, json),
        }
    }

    /// Adds `key` with a placeholder, which fixes its position among the keys until `set` gives it a value.
    pub fn reserve(&mut self, key: &str) {
        if self.get(key).is_none() {
            self.push(key, "null");
        }
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        Some(self.0.remove(self.0.iter().position(|(known, _)| known == key)?).1)
    }

    #[must_use]
    pub fn with(mut self, key: &str, json: impl ToString) -> Self {
        self.push(key, json.to_string());
        self
    }

    #[must_use]
    pub fn with_text(self, key: &str, text: &str) -> Self {
        self.with(key, quoted(text))
    }

    pub fn to_json(&self) -> String {
        let mut out = String::from("{");
        for (key, value) in &self.0 {
            if out.len() > 1 {
                out.push(',');
            }
            write_string(&mut out, key);
            out.push(':');
            out.push_str(value);
        }
        out.push('}');
        out
    }
}

pub fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(","))
}
