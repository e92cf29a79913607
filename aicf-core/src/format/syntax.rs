//! The string formats that are enforced.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::Decimal;
use crate::tables::Format;
use crate::time::{read_date, read_date_time, read_time};

pub fn has_format(text: &str, format: Format) -> bool {
    let bytes = text.as_bytes();
    match format {
        Format::DateTime => read_date_time(bytes).is_some(),
        Format::Date => read_date(bytes).is_some(),
        Format::Time => read_time(bytes).is_some(),
        Format::Uuid => is_uuid(bytes),
        Format::Email => text
            .rsplit_once('@')
            .is_some_and(|(local, domain)| is_local_part(local) && is_mail_domain(domain)),
        Format::Ipv4 => text.parse::<Ipv4Addr>().is_ok(),
        Format::Ipv6 => text.parse::<Ipv6Addr>().is_ok(),
        Format::Uri => UriParts::split(text).is_some(),
        Format::Decimal => Decimal::parse(text).is_some(),
        Format::Hostname => is_hostname(text),
    }
}

fn is_uuid(bytes: &[u8]) -> bool {
    let fits = |(at, byte): (usize, &u8)| {
        if matches!(at, 8 | 13 | 18 | 23) { *byte == b'-' } else { byte.is_ascii_hexdigit() }
    };
    bytes.len() == 36 && bytes.iter().enumerate().all(fits)
}

/// RFC 5321 `Local-part`.
fn is_local_part(local: &str) -> bool {
    let Some(inside) = local.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        let is_atom_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-/=?^_`{|}~".contains(byte);
        return local
            .as_bytes()
            .split(|byte| *byte == b'.')
            .all(|atom| !atom.is_empty() && atom.iter().all(is_atom_byte));
    };
    let is_escaping = inside.bytes().try_fold(false, |escaped, byte| match byte {
        b'"' if !escaped => None,
        b' '..=b'~' => Some(!escaped && byte == b'\\'),
        _ => None,
    });
    is_escaping == Some(false)
}

/// RFC 5321 `Domain` or `address-literal`.
fn is_mail_domain(domain: &str) -> bool {
    match bracketed(domain) {
        Some(address) => address
            .strip_prefix("IPv6:")
            .map_or_else(|| has_format(address, Format::Ipv4), |address| has_format(address, Format::Ipv6)),
        None => has_labels(domain) && !domain.contains('_'),
    }
}

fn is_hostname(text: &str) -> bool {
    let name = text.strip_suffix('.').unwrap_or(text);
    name.len() <= 253 && has_labels(name)
}

/// Labels of 1 to 63 letters, digits, `_` and inner `-`, joined by dots.
fn has_labels(name: &str) -> bool {
    name.as_bytes().split(|byte| *byte == b'.').all(|label| {
        let is_label_byte = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        !matches!(label, [] | [b'-', ..] | [.., b'-']) && label.len() <= 63 && label.iter().all(is_label_byte)
    })
}

pub(super) fn bracketed(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// The parts of an RFC 3986 `URI`, as they were written.
pub(super) struct UriParts<'t> {
    pub scheme: &'t str,
    pub user: Option<&'t str>,
    pub host: &'t str,
    pub port: &'t str,
    pub path: &'t str,
    /// The query and the fragment, with their `?` and `#`.
    pub tail: &'t str,
}

impl<'t> UriParts<'t> {
    /// Gives `None` unless `text` is a URI.
    pub fn split(text: &'t str) -> Option<Self> {
        let up_to = |text: &'t str, ends: &[u8]| {
            text.split_at(text.bytes().take_while(|byte| !ends.contains(byte)).count())
        };
        let (scheme, rest) = up_to(text, b":");
        let (rest, tail) = up_to(rest.strip_prefix(':')?, b"?#");
        let (authority, path) = rest.strip_prefix("//").map_or(("", rest), |rest| up_to(rest, b"/"));
        let (user, place) =
            authority.split_once('@').map_or((None, authority), |(user, place)| (Some(user), place));
        let (host, port) =
            place.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((place, ""));
        let is_valid = scheme.starts_with(|first: char| first.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
            && is_uri_text(user.unwrap_or_default(), b":")
            && bracketed(host).map_or_else(|| is_uri_text(host, b""), is_ip_literal)
            && port.bytes().all(|byte| byte.is_ascii_digit())
            && is_uri_text(path, b":@/")
            && tail.splitn(2, '#').all(|part| is_uri_text(part, b":@/?"));
        is_valid.then_some(Self { scheme, user, host, port, path, tail })
    }
}

fn is_ip_literal(address: &str) -> bool {
    match address.strip_prefix(['v', 'V']).and_then(|future| future.split_once('.')) {
        Some((version, rest)) => {
            let is_version = !version.is_empty() && version.bytes().all(|byte| byte.is_ascii_hexdigit());
            is_version && !rest.is_empty() && !rest.contains('%') && is_uri_text(rest, b":")
        }
        None => has_format(address, Format::Ipv6),
    }
}

/// Unreserved characters, sub-delimiters, percent escapes and the bytes in `also`.
fn is_uri_text(text: &str, also: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.iter().enumerate().all(|(at, byte)| match byte {
        b'%' => bytes.get(at + 1..at + 3).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit)),
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'&'..=b'.' | b'_' | b'~' | b'!' | b'$' | b';' | b'=' => {
            true
        }
        _ => also.contains(byte),
    })
}
