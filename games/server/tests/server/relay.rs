//! A bad network, on loopback: it passes one port's UDP and TCP on to a server.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use nightjar_core::Rng;
use rand::{RngExt, SeedableRng};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream, UdpSocket,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    runtime::Runtime,
    time::sleep,
};

/// What befalls UDP packets. TCP is only held up while the network is down.
#[derive(Clone, Copy)]
pub(crate) struct Faults {
    pub(crate) rtt_ms: f64,
    pub(crate) jitter_ms: f64,
    pub(crate) loss_percent: f64,
    pub(crate) most_bytes: usize,
}

impl Faults {
    pub(crate) const NONE: Self =
        Self { rtt_ms: 0.0, jitter_ms: 0.0, loss_percent: 0.0, most_bytes: usize::MAX };
}

pub(crate) struct Network {
    faults: Faults,
    rng: Rng,
    pub(crate) is_down: bool,
    pub(crate) dropped: u64,
    /// All that it has passed on.
    pub(crate) traffic: Vec<u8>,
}

type Shared = Arc<Mutex<Network>>;

pub(crate) struct Relay {
    pub(crate) address: SocketAddr,
    pub(crate) network: Shared,
    _runtime: Runtime,
}

impl Relay {
    pub(crate) fn to(server: &str, faults: Faults) -> Self {
        let server: SocketAddr = server.parse().unwrap();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let (tcp, udp) = runtime.block_on(async {
            loop {
                let tcp = TcpListener::bind("127.0.0.1:0").await.unwrap();
                if let Ok(udp) = UdpSocket::bind(tcp.local_addr().unwrap()).await {
                    break (tcp, udp);
                }
            }
        });
        let network = Network {
            faults,
            rng: Rng::seed_from_u64(1),
            is_down: false,
            dropped: 0,
            traffic: Vec::new(),
        };
        let (address, network) = (tcp.local_addr().unwrap(), Arc::new(Mutex::new(network)));
        runtime.spawn(relay_udp(udp.into(), server, network.clone()));
        runtime.spawn(relay_tcp(tcp, server, network.clone()));
        Self { address, network, _runtime: runtime }
    }
}

async fn relay_udp(front: Arc<UdpSocket>, server: SocketAddr, network: Shared) {
    let (mut backs, mut packet) = (BTreeMap::new(), vec![0; 65_536]);
    while let Ok((length, client)) = front.recv_from(&mut packet).await {
        if let std::collections::btree_map::Entry::Vacant(entry) = backs.entry(client) {
            let back =
                entry.insert(Arc::new(UdpSocket::bind("127.0.0.1:0").await.unwrap())).clone();
            let (front, network) = (front.clone(), network.clone());
            tokio::spawn(async move {
                let mut packet = vec![0; 65_536];
                while let Ok(length) = back.recv(&mut packet).await {
                    pass(&packet[..length], &front, client, &network);
                }
            });
        }
        pass(&packet[..length], &backs[&client], server, &network);
    }
}

fn pass(packet: &[u8], by: &Arc<UdpSocket>, to: SocketAddr, network: &Shared) {
    let Network { faults, rng, is_down, dropped, traffic } = &mut *network.lock().unwrap();
    if *is_down
        || packet.len() > faults.most_bytes
        || rng.random::<f64>() * 100.0 < faults.loss_percent
    {
        return *dropped += 1;
    }
    traffic.extend(packet);
    let delay_ms = faults.rtt_ms / 2.0 + faults.jitter_ms * rng.random::<f64>();
    let (by, packet) = (by.clone(), packet.to_vec());
    tokio::spawn(async move {
        sleep(Duration::from_secs_f64(delay_ms / 1e3)).await;
        by.send_to(&packet, to).await.ok();
    });
}

async fn relay_tcp(listener: TcpListener, server: SocketAddr, network: Shared) {
    while let Ok((front, _)) = listener.accept().await {
        let back = TcpStream::connect(server).await.unwrap();
        let [(from_client, to_client), (from_server, to_server)] = [front, back].map(|stream| {
            stream.set_nodelay(true).unwrap();
            stream.into_split()
        });
        tokio::spawn(copy(from_client, to_server, network.clone()));
        tokio::spawn(copy(from_server, to_client, network.clone()));
    }
}

async fn copy(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, network: Shared) {
    let mut bytes = vec![0; 65_536];
    loop {
        let length = from.read(&mut bytes).await.unwrap_or(0);
        while network.lock().unwrap().is_down {
            sleep(Duration::from_millis(20)).await;
        }
        network.lock().unwrap().traffic.extend(&bytes[..length]);
        if length == 0 || to.write_all(&bytes[..length]).await.is_err() {
            return;
        }
    }
}
