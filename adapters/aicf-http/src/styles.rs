//! Writing one value in one of OpenAPI's styles, so that a server can read it in only one way.
//!
//! Most servers decode `%2C` before they split at commas. An item that holds its list's separator would reach them as
//! two items, which no rule has seen, so it is refused.

use aicf_core::json::Json;
use aicf_core::text::backticked;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::operation::Style;

/// All but what RFC 3986 calls unreserved.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Why a value cannot be sent. It completes a sentence that starts with the argument's name.
pub type Objection = String;

/// An empty list writes nothing, and a server would take a filter that is left out to match everything.
pub const IS_EMPTY: &str = "is or holds an empty list or object, which cannot be sent; leave it out";

pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, ENCODED).to_string()
}

/// A value with one level, which is all that a style other than `deepObject` can write.
pub enum Flat {
    Scalar(String),
    List(Vec<String>),
    Members(Vec<(String, String)>),
}

/// A string as it is, and any other value as JSON.
pub fn text_of(value: Json<'_>) -> String {
    value.as_str().map_or_else(|| value.to_text(), str::to_owned)
}

fn present_members(object: Json<'_>) -> impl Iterator<Item = (&str, Json<'_>)> {
    object.members().filter(|(_, member)| !member.is_null()).map(|(name, member)| (name.text(), member))
}

impl Flat {
    /// A list or an object inside `value` is written as JSON text.
    pub fn of(value: Json<'_>) -> Self {
        if value.is_array() {
            Self::List(value.items().map(text_of).collect())
        } else if value.is_object() {
            Self::Members(
                present_members(value).map(|(name, member)| (name.to_owned(), text_of(member))).collect(),
            )
        } else {
            Self::Scalar(text_of(value))
        }
    }

    /// Each scalar, item, name and member.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Scalar(text) => vec![text],
            Self::List(items) => items.iter().map(String::as_str).collect(),
            Self::Members(members) => {
                members.iter().flat_map(|(name, member)| [&**name, &**member]).collect()
            }
        }
    }

    /// The texts with `separator` between them. If `explode`, a member is `name=value`. `encode` is applied to each
    /// text.
    pub fn joined(
        &self,
        separator: char,
        explode: bool,
        encode: fn(&str) -> String,
    ) -> Result<String, Objection> {
        let texts = self.texts();
        if !matches!(self, Self::Scalar(_)) && texts.iter().any(|text| text.contains(separator)) {
            return Err(format!("has an item with `{separator}` in it, which separates the items"));
        }
        let pieces: Vec<_> = match self {
            Self::Members(members) if explode => {
                if members.iter().any(|(name, _)| name.contains('=')) {
                    return Err("has a member with `=` in its name".to_owned());
                }
                members.iter().map(|(name, member)| format!("{}={}", encode(name), encode(member))).collect()
            }
            _ => texts.into_iter().map(encode).collect(),
        };
        // A comma and a dot may stand in a URL as they are, and a space and a pipe may not.
        let separator = separator.to_string();
        Ok(pieces.join(&if matches!(&*separator, "," | ".") { separator } else { encode(&separator) }))
    }

    /// The encoded names and values of a query parameter or a matrix parameter. An exploded object gives a pair for
    /// each member, whose name must be among `members`.
    pub fn pairs(
        &self,
        name: &str,
        style: Style,
        explode: bool,
        members: &[String],
    ) -> Result<Vec<Pair>, Objection> {
        let separator = match style {
            Style::SpaceDelimited => ' ',
            Style::PipeDelimited => '|',
            _ => ',',
        };
        match self {
            _ if self.texts().is_empty() => Err(IS_EMPTY.to_owned()),
            Self::List(items) if explode => Ok(items.iter().map(|item| pair(name, item)).collect()),
            Self::Members(own) if explode => match own.iter().find(|(name, _)| !members.contains(name)) {
                Some((unknown, _)) => {
                    Err(format!("has the member {}, which the API does not declare", backticked(unknown)))
                }
                None => Ok(own.iter().map(|(name, member)| pair(name, member)).collect()),
            },
            _ => Ok(vec![(encoded(name), self.joined(separator, false, encoded)?)]),
        }
    }
}

/// A name and a value, both percent-encoded.
pub type Pair = (String, String);

pub fn pair(name: &str, value: &str) -> Pair {
    (encoded(name), encoded(value))
}

/// The style `deepObject`: `where[town]=Oslo`, and for a list `ids[0]=7`.
pub fn add_deep_pairs(pairs: &mut Vec<Pair>, name: &str, value: Json<'_>) -> Result<(), Objection> {
    if !value.is_array() && !value.is_object() {
        pairs.push(pair(name, &text_of(value)));
    } else if value.items().next().is_none() && present_members(value).next().is_none() {
        return Err(IS_EMPTY.to_owned());
    }
    for (position, item) in value.items().enumerate() {
        add_deep_pairs(pairs, &format!("{name}[{position}]"), item)?;
    }
    for (key, member) in present_members(value) {
        if key.is_empty() || key.contains(['[', ']']) {
            return Err(format!("has the member {}, whose name is empty or has a bracket", backticked(key)));
        }
        add_deep_pairs(pairs, &format!("{name}[{key}]"), member)?;
    }
    Ok(())
}
