//! The one form that all the spellings of a value share.

use std::borrow::Cow;

use super::host::lower_case;
use super::uri::unescaped;
use super::{Decimal, FilePath, Host, Uri, has_format, mail_domain};
use crate::tables::{Format, Meaning};
use crate::time::{read_date, read_date_time};

/// Two values of one meaning are equal if their normal forms are. Decimals and times are ordered likewise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Normal<'t> {
    Decimal(Decimal),
    /// Since 1970: the nanoseconds of a `date-time`, or the days of a `date`.
    Time(i128),
    Text(Cow<'t, str>),
    Host(Host<'t>),
    /// Whether the path is absolute, and its segments.
    Path(bool, Vec<&'t [u8]>),
    /// The scheme, host and port, and then all the rest, which is `None` if the path is doubtful.
    Uri((Cow<'t, str>, Host<'t>, Option<u16>), Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The text is not of the format.
    Malformed,
    /// The text is of the format, but libraries disagree on what it means.
    Doubtful,
}

/// The normal form of `text`.
#[inline]
pub fn read(meaning: Meaning, text: &str) -> Result<Normal<'_>, Unreadable> {
    let doubtful_if =
        |format| if has_format(text, format) { Unreadable::Doubtful } else { Unreadable::Malformed };
    let unless_malformed = |normal: Option<_>| normal.ok_or(Unreadable::Malformed);
    match meaning {
        Meaning::Decimal => unless_malformed(Decimal::parse(text).map(Normal::Decimal)),
        Meaning::DateTime => unless_malformed(read_date_time(text.as_bytes()).map(Normal::Time)),
        Meaning::Date => unless_malformed(read_date(text.as_bytes()).map(|days| Normal::Time(days.into()))),
        Meaning::Uuid => {
            unless_malformed(has_format(text, Format::Uuid).then(|| Normal::Text(lower_case(text))))
        }
        Meaning::Ip => unless_malformed(Host::address(text).map(Normal::Host)),
        Meaning::Email => mail_domain(text)
            .map(|_| Normal::Text(lower_case(text)))
            .ok_or_else(|| doubtful_if(Format::Email)),
        Meaning::Hostname => Host::named(text).map(Normal::Host).ok_or_else(|| doubtful_if(Format::Hostname)),
        Meaning::Path => {
            let path = FilePath::parse(text).ok_or(Unreadable::Doubtful)?;
            Ok(Normal::Path(path.is_absolute(), path.segments().collect()))
        }
        Meaning::Uri => {
            let uri = Uri::parse(text).ok_or_else(|| doubtful_if(Format::Uri))?;
            let rest = uri.path().map(|path| format!("{path}{}", unescaped(uri.tail)));
            Ok(Normal::Uri((uri.scheme, uri.host, uri.port), rest))
        }
    }
}
