//! A JSON value that is still being put together.

use std::collections::BTreeMap;

use aicf_core::json::{Builder, Document, Json, build_json};

/// How many levels of nested objects `merge` combines. Thinking signatures lie two or three objects deep.
const MAX_MERGE_DEPTH: usize = 4;

/// A JSON value built from a stream's pieces. Unlike a `serde_json::Value`, it keeps exact numbers and flaws
/// in the JSON, such as half of a surrogate pair. A streamed call is therefore refused whenever the same call
/// would be refused without streaming.
#[derive(Default)]
pub(super) enum Part {
    #[default]
    Null,
    /// A value that came in one piece.
    Whole(Box<Document<'static>>),
    /// Joined pieces. `is_flawed` says that one held half of a surrogate pair.
    Text {
        text: String,
        is_flawed: bool,
    },
    List(Vec<Part>),
    Object(BTreeMap<String, Part>),
}

impl From<&str> for Part {
    fn from(text: &str) -> Self {
        Self::Text { text: text.to_owned(), is_flawed: false }
    }
}

impl From<Json<'_>> for Part {
    fn from(value: Json<'_>) -> Self {
        match value.as_str() {
            Some(text) => Self::Text { text: text.to_owned(), is_flawed: value.flaw().is_some() },
            None => Self::Whole(Box::new(build_json(|out| out.copy_with_flaws(value)))),
        }
    }
}

impl Part {
    pub fn object<const N: usize>(members: [(&str, Part); N]) -> Self {
        Self::Object(members.into_iter().map(|(name, member)| (name.to_owned(), member)).collect())
    }

    /// An object with the members of `object` that are not null.
    pub fn opened(object: Json<'_>) -> Self {
        let mut part = Self::object([]);
        part.update(object, &[]);
        part
    }

    /// Copies in the members of `object`, except null ones and those named in `except`.
    pub fn update(&mut self, object: Json<'_>, except: &[&str]) {
        for (key, member) in present_members(object, except) {
            *self.member(key) = member.into();
        }
    }

    /// Like [`Self::update`], but a nested object keeps the members that earlier pieces gave it, such as a
    /// signature.
    pub fn merge(&mut self, object: Json<'_>, except: &[&str]) {
        self.merge_within(object, except, MAX_MERGE_DEPTH);
    }

    fn merge_within(&mut self, object: Json<'_>, except: &[&str], depth: usize) {
        for (key, member) in present_members(object, except) {
            match self.member(key) {
                known @ (Self::Whole(_) | Self::Object(_)) if member.is_object() && depth > 0 => {
                    known.merge_within(member, &[], depth - 1);
                }
                known => *known = member.into(),
            }
        }
    }

    /// The member called `name`, which is added if it is not there.
    pub fn member(&mut self, name: &str) -> &mut Self {
        if let Self::Whole(document) = self {
            *self = Self::opened(document.root());
        }
        match self {
            Self::Object(members) => members.entry(name.to_owned()).or_default(),
            _ => {
                *self = Self::object([]);
                self.member(name)
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(members) = self else { return None };
        members.get(name)
    }

    pub fn remove(&mut self, name: &str) -> Option<Self> {
        let Self::Object(members) = self else { return None };
        members.remove(name)
    }

    /// The text of a string, and the empty string for anything else.
    pub fn text(&self) -> &str {
        let Self::Text { text, .. } = self else { return "" };
        text
    }

    pub fn text_of(&self, name: &str) -> &str {
        self.get(name).map_or("", Self::text)
    }

    /// The items of a list. Any other value becomes the empty list.
    pub fn items(&mut self) -> &mut Vec<Self> {
        match self {
            Self::List(items) => items,
            Self::Whole(document) => {
                *self = Self::List(document.root().items().map(Self::from).collect());
                self.items()
            }
            _ => {
                *self = Self::List(Vec::new());
                self.items()
            }
        }
    }

    /// Appends `piece` if it is a string. If `self` is not text, such as the `{}` that a call's `input`
    /// starts as, the first non-empty piece replaces it.
    pub fn append(&mut self, piece: Option<Json<'_>>) {
        let Some(piece) = piece.filter(|piece| piece.as_str().is_some()) else { return };
        match self {
            Self::Text { text, is_flawed } => {
                text.push_str(piece.text());
                *is_flawed |= piece.flaw().is_some();
            }
            Self::Null => *self = piece.into(),
            _ if piece.text().is_empty() => {}
            _ => *self = piece.into(),
        }
    }

    pub fn write(&self, out: &mut Builder<'_>) {
        match self {
            Self::Null => out.null(),
            Self::Whole(document) => out.copy_with_flaws(document.root()),
            Self::Text { text, is_flawed: false } => out.string(text),
            Self::Text { text, is_flawed: true } => out.broken_string(text),
            Self::List(items) => out.array(|out| items.iter().for_each(|item| item.write(out))),
            Self::Object(members) => out.object(|out| {
                for (name, member) in members {
                    out.key(name);
                    member.write(out);
                }
            }),
        }
    }
}

fn present_members<'a>(object: Json<'a>, except: &[&str]) -> impl Iterator<Item = (&'a str, Json<'a>)> {
    let members = object.members().map(|(key, member)| (key.text(), member));
    members.filter(|(key, member)| !member.is_null() && !except.contains(key))
}
