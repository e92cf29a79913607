//! The string formats that are enforced.

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::named::named_enum;

named_enum! {
    /// A `format` that is an assertion. All others are annotations.
    pub enum Format {
        DateTime = "date-time",
        Date = "date",
        Time = "time",
        Uuid = "uuid",
        Email = "email",
        Ipv4 = "ipv4",
        Ipv6 = "ipv6",
        Uri = "uri",
    }
}

impl Format {
    pub(super) fn admits(self, text: &str) -> bool {
        let bytes = text.as_bytes();
        match self {
            Self::DateTime => {
                matches!(bytes.split_at_checked(10), Some((day, [b'T' | b't', clock @ ..])) if date(day).and(time(clock)).is_some())
            }
            Self::Date => date(bytes).is_some(),
            Self::Time => time(bytes).is_some(),
            Self::Uuid => is_uuid(bytes),
            Self::Email => text
                .rsplit_once('@')
                .is_some_and(|(local, domain)| is_local_part(local) && is_mail_domain(domain)),
            Self::Ipv4 => text.parse::<Ipv4Addr>().is_ok(),
            Self::Ipv6 => text.parse::<Ipv6Addr>().is_ok(),
            Self::Uri => is_uri(text),
        }
    }

    pub(super) fn example(self) -> &'static str {
        match self {
            Self::DateTime => "2030-01-31T09:30:00Z",
            Self::Date => "2030-01-31",
            Self::Time => "09:30:00Z",
            Self::Uuid => "3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b",
            Self::Email => "name@example.com",
            Self::Ipv4 => "192.0.2.1",
            Self::Ipv6 => "2001:db8::1",
            Self::Uri => "https://example.com/page",
        }
    }
}

fn digits(bytes: &[u8], max: i32) -> Option<i32> {
    let value = bytes
        .iter()
        .try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + i32::from(byte - b'0')))?;
    (value <= max).then_some(value)
}

/// RFC 3339 `full-date`.
fn date(bytes: &[u8]) -> Option<()> {
    let [year @ .., b'-', m1, m2, b'-', d1, d2] = <[u8; 10]>::try_from(bytes).ok()? else { return None };
    let year = digits(&year, 9999)?;
    let days = match digits(&[m1, m2], 12)? {
        0 => 0,
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (digits(&[d1, d2], days)? > 0).then_some(())
}

/// RFC 3339 `full-time`, in which a leap second can only end a day in UTC.
fn time(bytes: &[u8]) -> Option<()> {
    let minutes = |clock: &[u8]| match *clock {
        [h1, h2, b':', m1, m2] => Some(digits(&[h1, h2], 23)? * 60 + digits(&[m1, m2], 59)?),
        _ => None,
    };
    let (clock, [b':', s1, s2, rest @ ..]) = bytes.split_at_checked(5)? else { return None };
    let zone = match rest {
        [b'.', b'0'..=b'9', ..] => {
            &rest[1 + rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count()..]
        }
        _ => rest,
    };
    let offset = match zone {
        [b'Z' | b'z'] => 0,
        [b'+', offset @ ..] => minutes(offset)?,
        [b'-', offset @ ..] => -minutes(offset)?,
        _ => return None,
    };
    let is_last_minute = (minutes(clock)? - offset).rem_euclid(24 * 60) == 24 * 60 - 1;
    digits(&[*s1, *s2], if is_last_minute { 60 } else { 59 }).map(drop)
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
            .map_or_else(|| Format::Ipv4.admits(address), |address| Format::Ipv6.admits(address)),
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
        None => Format::Ipv6.admits(address),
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
