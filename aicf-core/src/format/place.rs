//! The argument of `isWithin`: a folder, a site, a domain or a range of addresses.

use std::borrow::Cow;
use std::net::IpAddr;

use super::{FilePath, Host, Uri};
use crate::tables::Meaning;

#[derive(Clone, Debug)]
pub enum Place<'t> {
    Folder(FilePath<'t>),
    Hosts(Hosts<'t>),
    /// `https://*.example.com/v1`: the hosts, the scheme, the port, and the path with no final slash.
    Site(Hosts<'t>, Cow<'t, str>, Option<u16>, Cow<'t, str>),
}

#[derive(Clone, Debug)]
pub enum Hosts<'t> {
    Only(Host<'t>),
    /// `*.example.com`: every name below this one.
    Below(Host<'t>),
    /// `10.0.0.0/8`: an address, and how many of its leading bits count.
    Range(IpAddr, u32),
}

impl<'t> Place<'t> {
    /// Reads a place for values of `meaning`. One that is malformed or doubtful gives `None`.
    pub fn parse(meaning: Meaning, text: &'t str) -> Option<Self> {
        match meaning {
            Meaning::Path => FilePath::parse(text).map(Self::Folder),
            Meaning::Hostname | Meaning::Email => names(text).map(Self::Hosts),
            Meaning::Ip => addresses(text).map(Self::Hosts),
            Meaning::Uri if text.contains("://") => site(text),
            Meaning::Uri => names(text).or_else(|| addresses(text)).map(Self::Hosts),
            Meaning::Decimal | Meaning::DateTime | Meaning::Date | Meaning::Uuid => None,
        }
    }
}

fn names(text: &str) -> Option<Hosts<'_>> {
    text.strip_prefix("*.")
        .map_or_else(|| Host::named(text).map(Hosts::Only), |parent| Host::named(parent).map(Hosts::Below))
}

fn addresses(text: &str) -> Option<Hosts<'_>> {
    let Some((address, length)) = text.split_once('/') else { return Host::address(text).map(Hosts::Only) };
    let address: IpAddr = address.parse().ok()?;
    let length: u32 = length.parse().ok().filter(|_| !length.starts_with('+'))?;
    match (address, address.to_canonical()) {
        // A range of mapped addresses is that of the IPv4 addresses that they carry.
        (IpAddr::V6(_), carried @ IpAddr::V4(_)) => {
            (96..=128).contains(&length).then(|| Hosts::Range(carried, length - 96))
        }
        _ => (length <= if address.is_ipv4() { 32 } else { 128 }).then_some(Hosts::Range(address, length)),
    }
}

fn site(text: &str) -> Option<Place<'_>> {
    let Some((scheme, parent)) =
        text.split_once("://*.").filter(|(scheme, parent)| !scheme.contains(':') && !parent.starts_with('*'))
    else {
        let uri = Uri::parse(text).filter(|uri| uri.tail.is_empty())?;
        let path = match uri.path()? {
            Cow::Borrowed(path) => path.trim_end_matches('/').into(),
            Cow::Owned(path) => path.trim_end_matches('/').to_owned().into(),
        };
        return Some(Place::Site(Hosts::Only(uri.host), uri.scheme, uri.port, path));
    };
    let without_star = format!("{scheme}://{parent}");
    let Place::Site(Hosts::Only(Host::Name(name)), scheme, port, path) = site(&without_star)? else {
        return None;
    };
    let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
    Some(Place::Site(Hosts::Below(Host::Name(own(name))), own(scheme), port, own(path)))
}
