//! Announcing a server on the local network, and finding those that are there, by multicast DNS.
//!
//! Anyone on the network can announce anything, so an announcement carries no key.

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr},
};

use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use nightjar_net::{
    LocalSearch, LocalServer,
    protocol::{MAX_NAME_CHARS, clean},
};

const SERVICE: &str = "_nightjar._udp.local.";
/// The most servers that a search keeps.
const MAX_FOUND: usize = 32;

/// A thread that speaks multicast DNS until this is dropped.
pub(super) struct Responder(ServiceDaemon);

impl Responder {
    /// One for the networks that `local` is on. Loopback is on none.
    fn on(local: IpAddr) -> Option<Self> {
        let start = || {
            let responder = Self(ServiceDaemon::new()?);
            if local.is_unspecified() {
                responder.0.disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4])?;
            } else {
                responder.0.disable_interface(IfKind::All)?;
                responder.0.enable_interface(IfKind::Addr(local))?;
            }
            Ok(responder)
        };
        (!local.is_loopback()).then(start).and_then(logged)
    }

    /// Announces the server at `address`. `id` tells it from any other.
    pub(super) fn announcing(
        address: SocketAddr,
        id: &str,
        name: &str,
        games: &[String],
    ) -> Option<Self> {
        let responder = Self::on(address.ip())?;
        let (host, about) = (format!("{id}.local."), [("name", name), ("games", &games.join(","))]);
        let service = ServiceInfo::new(SERVICE, id, &host, (), address.port(), &about[..]);
        logged(service.and_then(|service| responder.0.register(service.enable_addr_auto())))?;
        Some(responder)
    }
}

impl Drop for Responder {
    /// It withdraws its announcements as it stops.
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            stopped.recv_timeout(std::time::Duration::from_millis(200)).ok();
        }
    }
}

fn logged<T>(result: mdns_sd::Result<T>) -> Option<T> {
    result.inspect_err(|error| tracing::warn!("local games cannot be listed: {error}")).ok()
}

struct Search {
    game: String,
    events: Receiver<ServiceEvent>,
    found: BTreeMap<String, LocalServer>,
    _responder: Responder,
}

pub(crate) fn search(game: &str, local: IpAddr) -> Option<Box<dyn LocalSearch>> {
    let responder = Responder::on(local)?;
    let events = logged(responder.0.browse(SERVICE))?;
    Some(Box::new(Search {
        game: game.into(),
        events,
        found: BTreeMap::new(),
        _responder: responder,
    }))
}

impl Search {
    fn server(&self, service: &ResolvedService) -> Option<LocalServer> {
        service.get_property_val_str("games")?.split(',').find(|game| *game == self.game)?;
        let addresses = service.get_addresses().iter().map(|scoped| scoped.to_ip_addr());
        // A container's bridge is in 172.16/12, and the home network seldom is.
        let is_bridge = |ip: &IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[0] == 172);
        let ip = addresses.min_by_key(|ip| (ip.is_ipv6(), is_bridge(ip), *ip))?;
        let name = clean(service.get_property_val_str("name")?, MAX_NAME_CHARS);
        Some(LocalServer { name, address: (ip, service.port).into() })
    }
}

impl LocalSearch for Search {
    fn servers(&mut self) -> Vec<LocalServer> {
        while let Ok(event) = self.events.try_recv() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.found.len() < MAX_FOUND => {
                    if let Some(server) = self.server(&service) {
                        self.found.insert(service.fullname, server);
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.found.remove(&name)),
                _ => {}
            }
        }
        let mut servers: Vec<_> = self.found.values().cloned().collect();
        servers.sort();
        servers.dedup_by_key(|server| server.address);
        servers
    }
}
