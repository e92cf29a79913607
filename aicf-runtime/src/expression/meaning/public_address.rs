//! `isPublic`, by IANA's special-purpose address registries.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::places::is_in_range;

const fn v4(a: u8, b: u8, c: u8, d: u8) -> IpAddr {
    IpAddr::V4(Ipv4Addr::new(a, b, c, d))
}

const fn v6(first: u16, second: u16) -> IpAddr {
    IpAddr::V6(Ipv6Addr::new(first, second, 0, 0, 0, 0, 0, 0))
}

/// The few services that the registries mark as reachable inside `192.0.0.0/24` and `2001::/23` count as
/// not public here, like the ranges around them.
const NOT_PUBLIC: [(IpAddr, u32); 18] = [
    (v4(0, 0, 0, 0), 8),
    (v4(10, 0, 0, 0), 8),
    (v4(100, 64, 0, 0), 10),
    (v4(127, 0, 0, 0), 8),
    (v4(169, 254, 0, 0), 16),
    (v4(172, 16, 0, 0), 12),
    (v4(192, 0, 0, 0), 24),
    (v4(192, 0, 2, 0), 24),
    // 6to4 relays.
    (v4(192, 88, 99, 0), 24),
    (v4(192, 168, 0, 0), 16),
    (v4(198, 18, 0, 0), 15),
    (v4(198, 51, 100, 0), 24),
    (v4(203, 0, 113, 0), 24),
    // Multicast, the reserved range and broadcast.
    (v4(224, 0, 0, 0), 3),
    // With Teredo.
    (v6(0x2001, 0), 23),
    (v6(0x2001, 0xdb8), 32),
    // 6to4.
    (v6(0x2002, 0), 16),
    (v6(0x3fff, 0), 20),
];

pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        // NAT64 carries an IPv4 address in its last 32 bits.
        IpAddr::V6(nat64) if is_in_range(address, v6(0x64, 0xff9b), 96) => {
            is_public(Ipv4Addr::from_bits(nat64.to_bits() as u32).into())
        }
        IpAddr::V6(_) if !is_in_range(address, v6(0x2000, 0), 3) => false,
        address => !NOT_PUBLIC.iter().any(|(start, length)| is_in_range(address, *start, *length)),
    }
}
