//! Hosts that every library reads alike.

use std::borrow::Cow;
use std::net::IpAddr;

use super::syntax::{bracketed, has_format};
use crate::tables::Format;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Host<'t> {
    /// In lower case, with no final dot.
    Name(Cow<'t, str>),
    /// `::ffff:10.0.0.1` is held as `10.0.0.1`.
    Address(IpAddr),
}

impl<'t> Host<'t> {
    /// Reads a hostname. One whose last label is a number is doubtful, and gives `None`: many libraries take
    /// `10.1` or `0xa000001` for an address.
    pub fn named(text: &'t str) -> Option<Self> {
        let name = text.strip_suffix('.').unwrap_or(text);
        let is_number = match name.as_bytes().rsplit(|byte| *byte == b'.').next()? {
            [b'0', b'x' | b'X', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
            digits => digits.iter().all(u8::is_ascii_digit),
        };
        (!is_number && has_format(text, Format::Hostname)).then(|| Self::Name(lower_case(name)))
    }

    /// Reads an IPv4 or IPv6 address.
    pub fn address(text: &str) -> Option<Self> {
        text.parse().ok().map(|address: IpAddr| Self::Address(address.to_canonical()))
    }

    /// Reads the host of a URI: a hostname, a plain dotted quad, or an IPv6 address in brackets.
    pub(super) fn of_uri(text: &'t str) -> Option<Self> {
        match bracketed(text) {
            Some(address) => Self::address(address).filter(|_| address.contains(':')),
            None => Self::named(text).or_else(|| Self::address(text)),
        }
    }
}

/// The domain of an email address, or `None` if the address is malformed or doubtful. Mail servers route
/// `a%b.example@c.example` and `b.example!a@c.example` onwards, and a quoted local part can hide an `@`.
pub fn mail_domain(address: &str) -> Option<Host<'_>> {
    let (local, domain) = address.rsplit_once('@')?;
    Host::named(domain).filter(|_| !local.contains(['"', '%', '!']) && has_format(address, Format::Email))
}

pub(super) fn lower_case(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}
