//! The string formats that are enforced.

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::tables::Format;
use crate::time::{read_date, read_date_time, read_time};

pub(super) fn has_format(text: &str, format: Format) -> bool {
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
        Format::Uri => is_uri(text),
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
    let is_label = |label: &[u8]| {
        let is_label_byte = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
        !matches!(label, [] | [b'-', ..] | [.., b'-']) && label.len() <= 63 && label.iter().all(is_label_byte)
    };
    match bracketed(domain) {
        Some(address) => address
            .strip_prefix("IPv6:")
            .map_or_else(|| has_format(address, Format::Ipv4), |address| has_format(address, Format::Ipv6)),
        None => domain.as_bytes().split(|byte| *byte == b'.').all(is_label),
    }
}

fn bracketed(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// RFC 3986 `URI`.
fn is_uri(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once(':') else { return false };
    let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    let (authority, path_and_query) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len())),
        None => ("", rest),
    };
    let (user, place) = authority.split_once('@').unwrap_or(("", authority));
    let (host, port) = place.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((place, ""));
    scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
        && is_uri_text(user, b":")
        && bracketed(host).map_or_else(|| is_uri_text(host, b""), is_ip_literal)
        && port.bytes().all(|byte| byte.is_ascii_digit())
        && is_uri_text(path_and_query, b":@/?")
        && is_uri_text(fragment, b":@/?")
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
