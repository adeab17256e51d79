//! Making a connection: QUIC and WebSocket are both tried, and QUIC is given a head start.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use futures_util::future::select_ok;
use nightjar_net::{
    LinkKind,
    protocol::{Fault, MAX_DOWN_BYTES, PATH},
};
use tokio::{
    net::{TcpStream, lookup_host},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, client_async_tls_with_config, tungstenite::Error,
};

use crate::{
    Address, CONNECT_LIMIT,
    system::{
        Duplex, quic,
        tls::{self, KeyCheck},
        websocket_config,
    },
};

/// On a good link QUIC has connected by then, and no WebSocket is opened at all.
const HEAD_START: Duration = Duration::from_millis(250);
/// QUIC is waited for this long before a WebSocket is taken. It is time to lose a packet or two.
const QUIC_PREFERRED: Duration = Duration::from_millis(1200);
/// With TCP refused, QUIC is waited for this much longer.
const QUIC_ALONE: Duration = Duration::from_millis(800);
/// The most of a name's addresses that QUIC tries at once.
const MAX_ADDRESSES: usize = 4;

pub(super) type WebSocket = WebSocketStream<MaybeTlsStream<Box<dyn Duplex>>>;

pub(super) enum Link {
    WebSocket(Box<WebSocket>),
    Quic(quinn::Connection),
}

impl Link {
    pub(super) fn kind(&self) -> LinkKind {
        match self {
            Self::WebSocket(_) => LinkKind::WebSocket,
            Self::Quic(_) => LinkKind::Quic,
        }
    }
}

pub(super) async fn dial(address: &Address, only: Option<LinkKind>) -> Result<Link, Fault> {
    let check = KeyCheck::new(address.key);
    // Another path is some proxy's, and a certificate must not be traded for a key that nobody checks.
    let may_be_quic = address.path == PATH && (address.key.is_some() || !address.is_wss);
    let linked = async {
        match (only, may_be_quic) {
            (None, true) => race(address, &check).await,
            (Some(LinkKind::Quic), true) => by_quic(address, &check).await,
            (Some(LinkKind::Quic), false) => Err("that address is for WebSocket alone".into()),
            (None | Some(LinkKind::WebSocket), _) => by_websocket(address, &check).await,
        }
    };
    let silent = |_| Err(format!("no answer in {} seconds", CONNECT_LIMIT.as_secs()));
    let linked = timeout(CONNECT_LIMIT, linked).await.unwrap_or_else(silent);
    let url = address.url();
    if check.has_failed() {
        return Err(Fault(format!(
            "The server at {url} does not have the invite's key. Ask its host for a new invite."
        )));
    }
    linked.map_err(|reason| Fault(format!("Could not connect to {url}: {reason}")))
}

async fn race(address: &Address, check: &Arc<KeyCheck>) -> Result<Link, String> {
    let mut quic = pin!(by_quic(address, check));
    let websocket = async {
        sleep(HEAD_START).await;
        by_websocket(address, check).await
    };
    let mut websocket = pin!(async { tokio::join!(websocket, sleep(QUIC_PREFERRED)).0 });
    tokio::select! {
        biased;
        by_quic = &mut quic => match by_quic {
            Err(_) if !check.has_failed() => websocket.await,
            settled => settled,
        },
        by_websocket = &mut websocket => match by_websocket {
            Ok(link) => Ok(link),
            Err(reason) => timeout(QUIC_ALONE, quic).await.ok().and_then(Result::ok).ok_or(reason),
        },
    }
}

fn host_and_port(address: &Address) -> (&str, u16) {
    (address.host.trim_matches(['[', ']']), address.port_or_usual())
}

async fn by_quic(address: &Address, check: &Arc<KeyCheck>) -> Result<Link, String> {
    let places = lookup_host(host_and_port(address)).await.map_err(|error| error.to_string())?;
    let tries = places.take(MAX_ADDRESSES).map(|place| Box::pin(connect_quic(place, check)));
    let tries: Vec<_> = tries.collect();
    if tries.is_empty() {
        return Err("that name has no address".into());
    }
    let (connection, _) = select_ok(tries).await.map_err(|error| error.to_string())?;
    Ok(Link::Quic(connection))
}

async fn connect_quic(
    place: SocketAddr,
    check: &Arc<KeyCheck>,
) -> std::io::Result<quinn::Connection> {
    let local: IpAddr = match place.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = quinn::Endpoint::client((local, 0).into())?;
    let connecting = endpoint.connect_with(quic::client_config(check), place, tls::NAME);
    Ok(connecting.map_err(std::io::Error::other)?.await?)
}

async fn by_websocket(address: &Address, check: &Arc<KeyCheck>) -> Result<Link, String> {
    let connect = async {
        let tcp = TcpStream::connect(host_and_port(address)).await?;
        tcp.set_nodelay(true)?;
        let stream: Box<dyn Duplex> = match address.key.filter(|_| !address.is_wss) {
            Some(_) => Box::new(check.secure(tcp).await?),
            None => Box::new(tcp),
        };
        let config = Some(websocket_config(MAX_DOWN_BYTES));
        client_async_tls_with_config(address.url(), stream, config, None).await
    };
    let (socket, _) = connect.await.map_err(describe)?;
    Ok(Link::WebSocket(socket.into()))
}

pub(super) fn describe(error: Error) -> String {
    match error {
        Error::Io(error) => error.to_string(),
        Error::Http(response) => format!("it answered {} instead", response.status()),
        other => other.to_string(),
    }
}
