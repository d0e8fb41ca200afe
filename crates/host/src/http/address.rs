//! Which addresses are public, after IANA's registries of special-purpose addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::{Ipv4Net, Ipv6Net};

const fn v4(a: u8, b: u8, c: u8, bits: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, 0), bits)
}

const fn v6(a: u16, b: u16, bits: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), bits)
}

const SPECIAL_V4: [(Ipv4Net, &str); 15] = [
    (v4(0, 0, 0, 8), "reserved"),
    (v4(10, 0, 0, 8), "private"),
    (v4(100, 64, 0, 10), "shared"),
    (v4(127, 0, 0, 8), "loopback"),
    (v4(169, 254, 0, 16), "link-local"),
    (v4(172, 16, 0, 12), "private"),
    (v4(192, 0, 0, 24), "reserved"),
    (v4(192, 0, 2, 24), "reserved"),
    (v4(192, 88, 99, 24), "reserved"),
    (v4(192, 168, 0, 16), "private"),
    (v4(198, 18, 0, 15), "reserved"),
    (v4(198, 51, 100, 24), "reserved"),
    (v4(203, 0, 113, 24), "reserved"),
    (v4(224, 0, 0, 4), "multicast"),
    (v4(240, 0, 0, 4), "reserved"),
];

const SPECIAL_V6: [(Ipv6Net, &str); 7] = [
    (Ipv6Net::new_assert(Ipv6Addr::LOCALHOST, 128), "loopback"),
    (v6(0x2001, 0, 23), "reserved"),
    (v6(0x2001, 0xdb8, 32), "reserved"),
    (v6(0x3fff, 0, 20), "reserved"),
    (v6(0xfc00, 0, 7), "private"),
    (v6(0xfe80, 0, 10), "link-local"),
    (v6(0xff00, 0, 8), "multicast"),
];

const GLOBAL_UNICAST: Ipv6Net = v6(0x2000, 0, 3);

/// What kind of address this is, such as "loopback", unless it is public.
pub(super) fn special(address: IpAddr) -> Option<&'static str> {
    match address {
        IpAddr::V4(address) => {
            SPECIAL_V4.iter().find(|(net, _)| net.contains(&address)).map(|(_, kind)| *kind)
        }
        IpAddr::V6(address) => match inside(address) {
            Some(inner) => special(inner.into()),
            None => (SPECIAL_V6.iter().find(|(net, _)| net.contains(&address)))
                .map(|(_, kind)| *kind)
                .or((!GLOBAL_UNICAST.contains(&address)).then_some("reserved")),
        },
    }
}

/// The IPv4 address that an IPv4-mapped, NAT64 or 6to4 address leads to.
fn inside(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => Some((u32::from(high) << 16 | u32::from(low)).into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_range_ends_where_its_registry_says() {
        let public = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 128.0.0.0 \
            169.253.255.255 172.15.255.255 172.32.0.0 192.0.1.0 192.169.0.0 198.20.0.0 \
            223.255.255.255 2001:200:: 2606:4700::1";
        let reserved = "0.0.0.0 0.255.255.255 192.0.0.192 192.0.2.1 198.19.255.255 203.0.113.9 \
            240.0.0.0 255.255.255.255 :: ::8.8.8.8 ::ffff:0:8.8.8.8 64:ff9b:1::1 100::1 2001::1 \
            2001:db8::1 3fff::1 fec0::1";
        for (kind, addresses) in [
            (None, public),
            (Some("reserved"), reserved),
            (Some("private"), "10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1 fdff::1"),
            (Some("shared"), "100.64.0.0 100.127.255.255"),
            (Some("loopback"), "127.0.0.1 127.255.255.255 ::1"),
            (Some("link-local"), "169.254.0.0 169.254.255.255 fe80::1 febf::1"),
            (Some("multicast"), "224.0.0.0 239.255.255.255 ff02::1"),
        ] {
            for address in addresses.split_whitespace() {
                assert_eq!(special(address.parse().unwrap()), kind, "{address}");
            }
        }
    }

    #[test]
    fn an_address_inside_another_is_judged_as_itself() {
        for bits in (0..=u32::MAX).step_by(65_521) {
            let (inner, wide) = (Ipv4Addr::from(bits), u128::from(bits));
            for outer in [0xffff << 32 | wide, 0x64_ff9b << 96 | wide, 0x2002 << 112 | wide << 80] {
                assert_eq!(special(Ipv6Addr::from(outer).into()), special(inner.into()), "{inner}");
            }
        }
    }
}
