//! The argument of `isWithin`: a folder, a site, a domain or a range of addresses.

use std::net::IpAddr;

use super::{FilePath, Host, Uri};
use crate::tables::Meaning;

#[derive(Clone, Debug)]
pub enum Place<'t> {
    Folder(FilePath<'t>),
    Hosts(Hosts<'t>),
    /// `https://*.example.com/v1`: the hosts, the scheme, the port, and the path with no final slash.
    Site(Hosts<'static>, String, Option<u16>, String),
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

fn site(text: &str) -> Option<Place<'static>> {
    let (scheme, rest) = text.split_once("://")?;
    let parent = rest.strip_prefix("*.").map(|parent| format!("{scheme}://{parent}"));
    let uri = Uri::parse(parent.as_deref().unwrap_or(text)).filter(|uri| uri.tail.is_empty())?;
    let path = uri.path()?.trim_end_matches('/').to_owned();
    let hosts = match (uri.host, parent.is_some()) {
        (Host::Name(name), true) => Hosts::Below(Host::Name(name.into_owned().into())),
        (Host::Name(name), false) => Hosts::Only(Host::Name(name.into_owned().into())),
        (Host::Address(_), true) => return None,
        (Host::Address(address), false) => Hosts::Only(Host::Address(address)),
    };
    Some(Place::Site(hosts, uri.scheme.into_owned(), uri.port, path))
}
