//! `isWithin`, and the getters of a URI, an email address and a path.

use std::borrow::Cow;
use std::net::IpAddr;

use aicf_core::format::{FilePath, Host, Hosts, Place, Uri, mail_domain};
use aicf_core::tables::{Function, Meaning};

/// The value on which `isWithin` is called.
pub enum Located<'t> {
    Path(FilePath<'t>),
    Host(Host<'t>),
    Uri(Uri<'t>),
}

impl<'t> Located<'t> {
    /// Gives `None` for a value that is malformed or doubtful.
    pub fn parse(meaning: Meaning, text: &'t str) -> Option<Self> {
        match meaning {
            Meaning::Path => FilePath::parse(text).map(Self::Path),
            Meaning::Uri => Uri::parse(text).map(Self::Uri),
            Meaning::Email => mail_domain(text).map(Self::Host),
            Meaning::Ip => Host::address(text).map(Self::Host),
            _ => Host::named(text).map(Self::Host),
        }
    }

    pub fn is_within(&self, place: &Place<'_>) -> Option<bool> {
        match (self, place) {
            (Self::Path(path), Place::Folder(folder)) if path.is_absolute() == folder.is_absolute() => {
                starts_with(path.segments(), folder.segments())
            }
            (Self::Host(host) | Self::Uri(Uri { host, .. }), Place::Hosts(hosts)) => {
                Some(is_among(host, hosts))
            }
            (Self::Uri(uri), Place::Site(hosts, scheme, port, folder)) => {
                let is_same_site = uri.scheme == *scheme && uri.port == *port && is_among(&uri.host, hosts);
                if !is_same_site || folder.is_empty() {
                    return Some(is_same_site);
                }
                starts_with(uri.path()?.split('/').map(str::as_bytes), folder.split('/').map(str::as_bytes))
            }
            _ => None,
        }
    }
}

fn is_among(host: &Host<'_>, hosts: &Hosts<'_>) -> bool {
    match (host, hosts) {
        (_, Hosts::Only(only)) => host == only,
        (Host::Name(name), Hosts::Below(Host::Name(parent))) => {
            name.strip_suffix(&**parent).is_some_and(|start| start.ends_with('.'))
        }
        (Host::Address(address), Hosts::Range(start, length)) => is_in_range(*address, *start, *length),
        _ => false,
    }
}

/// Whether `address` has the same first `length` bits as `start`.
pub(super) fn is_in_range(address: IpAddr, start: IpAddr, length: u32) -> bool {
    match (address, start) {
        (IpAddr::V4(address), IpAddr::V4(start)) => {
            (address.to_bits() ^ start.to_bits()).leading_zeros() >= length
        }
        (IpAddr::V6(address), IpAddr::V6(start)) => {
            (address.to_bits() ^ start.to_bits()).leading_zeros() >= length
        }
        _ => false,
    }
}

/// Whether a path starts with a folder's segments. It is undecided if only letter case tells them apart, since
/// some file systems and servers ignore it.
fn starts_with<'s>(
    mut path: impl Iterator<Item = &'s [u8]>,
    folder: impl Iterator<Item = &'s [u8]>,
) -> Option<bool> {
    let mut is_exact = true;
    for wanted in folder {
        match path.next() {
            Some(found) if found == wanted => {}
            Some(found) if without_case(found) == without_case(wanted) => is_exact = false,
            _ => return Some(false),
        }
    }
    is_exact.then_some(true)
}

/// Going both ways also joins pairs that lower case alone keeps apart, such as `ſ` and `s`.
#[cold]
fn without_case(segment: &[u8]) -> String {
    String::from_utf8_lossy(segment).to_lowercase().to_uppercase()
}

/// What `getScheme`, `getHostname`, `getEscapedPath`, `getDomain` or `getName` gives.
pub fn get(getter: Function, text: &str) -> Option<Cow<'_, str>> {
    match getter {
        Function::Scheme => Some(Uri::parse(text)?.scheme),
        Function::Hostname => {
            let host = Uri::parse(text)?.written_host.trim_matches(['[', ']', '.']);
            Some(host.to_ascii_lowercase().into())
        }
        Function::EscapedPath => {
            // A server reads `/%61dmin` as `/admin`, so a rule must too.
            Uri::parse(text)?.path()
        }
        Function::Domain => {
            mail_domain(text).and(text.rsplit('@').next()).map(|name| name.to_ascii_lowercase().into())
        }
        _ => Some(String::from_utf8_lossy(FilePath::parse(text)?.segments().last().unwrap_or_default())),
    }
}
