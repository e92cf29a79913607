//! Filing entries under the value of one member, so that a look-up reads only those of its key.

use aicf_core::format::{Decimal, Host, Normal, Unreadable, read};
use aicf_core::json::{Json, Kind, Number};
use aicf_core::tables::{Meaning, Reading};
use aicf_core::text::named_enum;

use crate::expression::Key;
use crate::serde_object::stored_fields;

named_enum! {
    /// The type of a look-up's key. An entry of another type cannot be compared with it.
    pub enum KeyType {
        Text = "text",
        Number = "number",
        Bool = "bool",
    }
}

/// How a look-up compares entries with its key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Index {
    member: Option<String>,
    meaning: Option<Meaning>,
    /// Whether the entries are plain strings, so that a malformed one equals nothing but its own text.
    is_plain: bool,
    key_type: KeyType,
}

stored_fields!(Index { member, meaning, is_plain, key_type });

impl Index {
    /// The label of the entries that can leave any comparison undecided. Every look-up reads them.
    pub const DOUBTFUL: &str = "?";

    /// The index for a look-up, the label of the entries that may equal `key`, and whether all the entries with
    /// other labels certainly differ from it.
    pub fn for_key(member: Option<&str>, reading: Option<Reading>, key: Key<'_>) -> (Self, String, bool) {
        let key_type = match key {
            Key::Number(_) => KeyType::Number,
            Key::Bool(_) => KeyType::Bool,
            _ => KeyType::Text,
        };
        let (is_plain, is_key_plain) = reading.map_or((true, true), |reading| reading.is_plain);
        let meaning = reading.map(|reading| reading.meaning);
        let index = Self { member: member.map(str::to_owned), meaning, is_plain, key_type };
        match (label_of(key, meaning, is_key_plain), key) {
            (Some(label), _) => (index, label, true),
            // A doubtful key still equals an entry of the very same text.
            (None, Key::Text(text)) => (index, verbatim(text), false),
            (None, _) => (index, Self::DOUBTFUL.to_owned(), false),
        }
    }

    pub fn label_of(&self, entry: Json<'_>) -> String {
        let is_by_value = self.meaning.is_some();
        let key = match part_of(entry, self.member.as_deref()).map(Json::kind) {
            Some(Kind::String(text)) if is_by_value || self.key_type == KeyType::Text => {
                Some(Key::Text(text))
            }
            // A numeric entry gets a label for a number key in a plain look-up, or for another key in a look-up by
            // format, such as a decimal. Otherwise it is filed as doubtful.
            Some(Kind::Number(number)) if is_by_value != (self.key_type == KeyType::Number) => {
                Some(Key::Number(number))
            }
            Some(Kind::Bool(flag)) if self.key_type == KeyType::Bool => Some(Key::Bool(flag)),
            _ => None,
        };
        key.and_then(|key| label_of(key, self.meaning, self.is_plain))
            .unwrap_or_else(|| Self::DOUBTFUL.to_owned())
    }

    /// Tells this index's rows from those of the list's other indexes. It is part of the stored format.
    pub fn name(&self) -> String {
        let meaning = self.meaning.map_or("", Meaning::as_str);
        format!(
            "{} {meaning} {} {}",
            self.member.as_deref().unwrap_or_default(),
            self.is_plain,
            self.key_type
        )
    }
}

/// The entry itself, or its `member`.
pub(super) fn part_of<'j>(entry: Json<'j>, member: Option<&str>) -> Option<Json<'j>> {
    member.map_or(Some(entry), |name| entry.is_object().then(|| entry.get(name))?)
}

/// Equal values have one label. A doubtful value has none.
fn label_of(key: Key<'_>, meaning: Option<Meaning>, is_plain: bool) -> Option<String> {
    match (key, meaning) {
        (Key::Text(text), None) => Some(verbatim(text)),
        (Key::Text(text), Some(meaning)) => match normal_text(meaning, text) {
            Err(Unreadable::Malformed) if is_plain => Some(verbatim(text)),
            normal => normal.ok(),
        },
        (Key::Bool(flag), None) => Some(flag.to_string()),
        // `5.0` equals `5`, and `-0.0` equals `0`.
        (Key::Number(Number::Float(double)), None) if double.fract() == 0.0 => {
            Some((double as i128).to_string())
        }
        (Key::Number(number), None) => {
            Some(number.as_integer().map_or(number.as_f64().to_string(), |whole| whole.to_string()))
        }
        (Key::Number(number), Some(Meaning::Decimal)) => {
            Decimal::exactly(number).map(|decimal| decimal.to_string())
        }
        (Key::Decimal(decimal), Some(Meaning::Decimal)) => Some(decimal.to_string()),
        (Key::Time(nanos), Some(Meaning::DateTime)) => Some(nanos.to_string()),
        _ => None,
    }
}

fn verbatim(text: &str) -> String {
    format!("'{text}")
}

/// The one text that all the spellings of a value give. It is part of the stored format.
pub fn normal_text(meaning: Meaning, text: &str) -> Result<String, Unreadable> {
    let host_text = |host| match host {
        Host::Name(name) => name.into_owned(),
        Host::Address(address) => format!("[{address}]"),
    };
    Ok(match read(meaning, text)? {
        Normal::Decimal(decimal) => decimal.to_string(),
        Normal::Time(time) => time.to_string(),
        Normal::Text(text) => format!("={text}"),
        Normal::Host(host) => host_text(host),
        Normal::Path(is_absolute, segments) => {
            format!("{is_absolute} {}", String::from_utf8_lossy(&segments.join(&b'/')))
        }
        Normal::Uri((scheme, host, port), rest) => {
            let port = port.map(|port| port.to_string()).unwrap_or_default();
            format!("{scheme} {} {port} {}", host_text(host), rest.ok_or(Unreadable::Doubtful)?)
        }
    })
}
