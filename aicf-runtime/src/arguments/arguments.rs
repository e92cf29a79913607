//! Reading arguments out of JSON.

use std::fmt;
use std::marker::PhantomData;

use aicf_core::json::{Document, Json, JsonSource, OwnedDocument, empty_object, parse_json, shown};
use aicf_core::value::flaw_in;
use serde::{Serialize, Serializer};

use super::Refusal;

pub(crate) const DEFAULT_MAX_BYTES: usize = 8 << 20;

/// A JSON object of arguments, within the limits and free of duplicate keys. It serializes, and
/// displays, as that object.
///
/// ```
/// use aicf_runtime::Arguments;
///
/// assert_eq!(Arguments::parse(r#"{ "seats": 4.0 }"#)?.to_string(), r#"{"seats":4}"#);
/// assert!(Arguments::parse(r#"{"seats": 99, "seats": 1}"#).is_err());
/// # Ok::<(), aicf_runtime::Refusal>(())
/// ```
#[derive(Clone)]
pub struct Arguments<'s> {
    pub(crate) document: OwnedDocument,
    source: PhantomData<&'s str>,
}

impl<'s> Arguments<'s> {
    /// Reads arguments. Blank text and null are `{}`; nothing else is repaired or coerced.
    ///
    /// # Errors
    ///
    /// If they are not a JSON object, have a duplicate or reserved key, are larger than 8 MiB, or are
    /// nested more than 100 deep.
    pub fn parse(source: &'s (impl JsonSource + ?Sized)) -> Result<Self, Refusal> {
        Self::read(source, DEFAULT_MAX_BYTES)
    }

    pub(crate) fn read(source: &'s (impl JsonSource + ?Sized), limit: usize) -> Result<Self, Refusal> {
        match source.as_text() {
            Some(text) => Self::from_text(text, limit),
            None => Arguments::from_member(Some(source.read().map_err(not_json)?.root()), limit),
        }
    }

    #[inline]
    pub(crate) fn from_text(text: &str, limit: usize) -> Result<Self, Refusal> {
        check_size(text.len(), limit)?;
        match OwnedDocument::parse(text) {
            Ok(document) if !is_written_null(document.root()) => Self::from_document(document),
            Err(error) if !text.trim().is_empty() => Err(not_json(error)),
            _ => Self::from_document(empty_object().into()),
        }
    }

    #[inline]
    pub(crate) fn from_document(document: OwnedDocument) -> Result<Self, Refusal> {
        check_object(document.root())?;
        Ok(Self { document, source: PhantomData })
    }

    /// The same arguments, borrowing nothing.
    pub fn into_owned(self) -> Arguments<'static> {
        Arguments { document: self.document, source: PhantomData }
    }
}

impl Arguments<'static> {
    /// Reads a model's argument text. Some models encode it twice, so a string that holds an object is
    /// unwrapped, once.
    pub(crate) fn from_encoded(text: &str, limit: usize) -> Result<Self, Refusal> {
        Arguments::from_text(text, limit).or_else(|refusal| {
            let outer = Some(text).filter(|text| text.len() <= limit).and_then(|text| parse_json(text).ok());
            match outer.as_ref().map(Document::root) {
                Some(inner) if inner.flaw().is_none() && inner.text().trim_start().starts_with('{') => {
                    Arguments::from_text(inner.text(), limit)
                }
                _ => Err(refusal),
            }
        })
    }

    /// Reads the member of a provider's tool call that holds the arguments, as an object or as JSON text.
    pub(crate) fn from_member(member: Option<Json<'_>>, limit: usize) -> Result<Self, Refusal> {
        let Some(member) = member.filter(|member| !is_written_null(*member)) else {
            return Self::from_document(empty_object().into());
        };
        if let Some(text) = member.as_str()
            && member.flaw().is_none()
        {
            return Self::from_encoded(text, limit);
        }
        check_object(member)?;
        check_size(member.size(), limit)?;
        Ok(Self { document: OwnedDocument::excerpt(member), source: PhantomData })
    }
}

/// Whether the JSON text really says `null`. The parser also stores a number that is not finite, such as
/// `1e999`, as null, but marks that one with a flaw.
#[inline]
fn is_written_null(value: Json<'_>) -> bool {
    value.is_null() && value.flaw().is_none()
}

#[cold]
fn not_json(error: impl fmt::Display) -> Refusal {
    Refusal::malformed(format!("the arguments are not JSON: {error}"))
}

#[inline]
pub(crate) fn check_size(size: usize, limit: usize) -> Result<(), Refusal> {
    if size > limit {
        return Err(Refusal::malformed(format!("the arguments are larger than the limit of {limit} bytes")));
    }
    Ok(())
}

#[inline]
fn check_object(arguments: Json<'_>) -> Result<(), Refusal> {
    match arguments.flaw() {
        None if arguments.is_object() => Ok(()),
        None => Err(Refusal::malformed(format!(
            "the arguments must be a JSON object, found {}",
            shown(arguments)
        ))),
        Some(_) => {
            Err(Refusal::malformed(flaw_in(arguments).map(|flaw| flaw.to_string()).unwrap_or_default()))
        }
    }
}

impl Serialize for Arguments<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document.root().serialize(serializer)
    }
}

impl fmt::Display for Arguments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.document.root().to_text())
    }
}

impl fmt::Debug for Arguments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::Arguments;

    #[test]
    fn a_number_that_overflows_is_not_taken_for_no_arguments() {
        assert_eq!(Arguments::parse("null").unwrap().to_string(), "{}");
        assert!(Arguments::parse("1e999").unwrap_err().to_string().contains("not finite"));
    }
}
