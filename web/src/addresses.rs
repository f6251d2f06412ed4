//! Finds the addresses under which other devices reach this machine.

use std::net::{IpAddr, Ipv4Addr};

use netroute::{RouteEntry, RouteFamily};

/// Linux keeps the routes for ordinary traffic in this table. Other systems have only one.
const MAIN_TABLE: u32 = 254;

/// An address, and the index of its interface.
type Address = (Ipv4Addr, Option<u32>);

/// This machine's addresses on its networks, the likeliest to work first.
pub(crate) fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() => Some((address, interface.index)),
        _ => None,
    });
    ranked(addresses.collect(), &netroute::list_routes().unwrap_or_default())
}

/// That of the default route comes first. Then follow those that home routers give out, and those of containers late.
fn ranked(mut addresses: Vec<Address>, routes: &[RouteEntry]) -> Vec<Ipv4Addr> {
    let is_default = |route: &&RouteEntry| {
        let is_main = route.table.is_none_or(|table| table == MAIN_TABLE);
        is_main && route.family == RouteFamily::Ipv4 && route.destination.prefix_len == 0
    };
    let default = routes.iter().filter(is_default).min_by_key(|route| route.metric).and_then(|route| route.ifindex);
    addresses.sort_by_key(|&(address, interface)| {
        let is_routed = default.is_some() && interface == default;
        (!is_routed, !address.is_private(), [192, 10, 172].map(|first| address.octets()[0] != first))
    });
    addresses.into_iter().map(|(address, _)| address).collect()
}

#[cfg(test)]
mod tests {
    use netroute::RouteDestination;

    use super::*;

    fn route(prefix_len: u8, interface: u32, metric: u32) -> RouteEntry {
        RouteEntry {
            family: RouteFamily::Ipv4,
            destination: RouteDestination::new(Ipv4Addr::UNSPECIFIED.into(), prefix_len),
            gateway: None,
            on_link: false,
            ifindex: Some(interface),
            ifname: None,
            metric: Some(metric),
            flags: Vec::new(),
            protocol: None,
            scope: None,
            table: Some(MAIN_TABLE),
            lifetime_ms: None,
        }
    }

    #[test]
    fn the_address_of_the_default_route_comes_first() {
        let [docker, bridge, office] = [[172, 17, 0, 1], [192, 168, 122, 1], [10, 1, 2, 3]].map(Ipv4Addr::from);
        let addresses = vec![(docker, Some(1)), (bridge, Some(2)), (office, Some(3))];
        let elsewhere = RouteEntry { table: Some(52), ..route(0, 2, 0) };
        let routes = [route(24, 2, 0), elsewhere, route(0, 1, 600), route(0, 3, 100)];
        assert_eq!(ranked(addresses.clone(), &routes), [office, bridge, docker]);
        assert_eq!(ranked(addresses, &routes[..2]), [bridge, office, docker]);
    }
}
