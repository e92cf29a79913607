//! URIs that every library reads alike.

use std::borrow::Cow;

use super::Host;
use super::host::lower_case;
use super::syntax::UriParts;

/// A URI whose scheme, host and port are not doubtful. Its path still may be.
#[derive(Clone, Debug)]
pub struct Uri<'t> {
    /// In lower case.
    pub scheme: Cow<'t, str>,
    pub host: Host<'t>,
    pub written_host: &'t str,
    /// The stated port, or else the scheme's default.
    pub port: Option<u16>,
    pub written_path: &'t str,
    /// The query and the fragment, with their `?` and `#`.
    pub tail: &'t str,
}

impl<'t> Uri<'t> {
    /// Gives `None` for what is no URI, and for one with no host, a doubtful host, user information or a
    /// port above 65535.
    pub fn parse(text: &'t str) -> Option<Self> {
        let parts = UriParts::split(text).filter(|parts| parts.user.is_none())?;
        let scheme = lower_case(parts.scheme);
        let port = match (parts.port, &*scheme) {
            ("", "http" | "ws") => Some(80),
            ("", "https" | "wss") => Some(443),
            ("", "ftp") => Some(21),
            ("", _) => None,
            (digits, _) => Some(digits.parse().ok()?),
        };
        let host = Host::of_uri(parts.host)?;
        let written_path = if parts.path.is_empty() { "/" } else { parts.path };
        Some(Self { scheme, host, written_host: parts.host, port, written_path, tail: parts.tail })
    }

    /// The path with needless escapes undone, or `None` if it is doubtful. Servers differ on `.` and `..`, on a
    /// doubled slash, on `;`, and on an encoded slash, backslash or percent sign.
    pub fn path(&self) -> Option<Cow<'t, str>> {
        let path = unescaped(self.written_path);
        let is_doubtful =
            path.as_bytes().split(|byte| *byte == b'/').any(|segment| matches!(segment, b"." | b".."))
                || path.contains("//")
                || path.contains(';')
                || path.contains('%') && ["%25", "%2F", "%5C"].iter().any(|escape| path.contains(escape));
        (!is_doubtful).then_some(path)
    }
}

/// Undoes the escapes of letters, digits and `-._~`, and puts the others in upper case.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    let Some((start, escaped)) = text.split_once('%') else { return text.into() };
    let mut plain = start.to_owned();
    for (hex, rest) in escaped.split('%').filter_map(|piece| piece.split_at_checked(2)) {
        match u8::from_str_radix(hex, 16) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => plain.push(byte.into()),
            _ => plain.extend(["%", &hex.to_ascii_uppercase()]),
        }
        plain.push_str(rest);
    }
    plain.into()
}
