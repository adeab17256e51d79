//! Asking other servers how they are: for their rooms, and whether they run.

use std::{collections::BTreeSet, io, net::SocketAddr, time::Duration};

use futures_util::future::join_all;
use nightjar_net::{
    protocol::{VERSION, decode},
    server::Listing,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpStream, lookup_host},
    sync::mpsc,
    time::{sleep, timeout},
};

use super::{ServerOptions, ticking::Event};
use crate::{
    Fingerprint,
    system::{Duplex, tls::KeyCheck},
};

pub(super) const LISTING_PATH: &str = "/rooms";
const ASK_EVERY: Duration = Duration::from_secs(1);
/// How long a name or a server has to answer.
const PATIENCE: Duration = Duration::from_secs(2);
/// More than the listing of a full server.
const MAX_RESPONSE_BYTES: u64 = 4 * 1024 * 1024;

/// Gives the loop the listings of the servers that `options` names, for as long as it runs.
pub(super) async fn follow(options: ServerOptions, events: mpsc::Sender<Event>) {
    let (key, mut complaints) = (options.key.fingerprint(), BTreeSet::new());
    if options.peers.is_empty() {
        return;
    }
    loop {
        let answers = join_all(options.peers.iter().map(|name| listings_at(name, key))).await;
        let (mut listings, earlier) = (Vec::new(), std::mem::take(&mut complaints));
        for answer in answers.into_iter().flatten() {
            match answer {
                Ok(listing) => listings.push(listing),
                Err(complaint) => drop(complaints.insert(complaint)),
            }
        }
        complaints.difference(&earlier).for_each(|it| tracing::warn!("the lobby leaves out {it}"));
        events.send(Event::Listings(listings)).await.ok();
        sleep(ASK_EVERY).await;
    }
}

/// For each server that `name` stands for, its listing, or its address and why it has given none.
async fn listings_at(name: &str, key: Fingerprint) -> Vec<Result<Listing, String>> {
    let ask =
        async |place| in_time(listing(place, key)).await.map_err(|why| format!("{place}: {why}"));
    match in_time(lookup_host(name)).await {
        Ok(places) => join_all(places.map(ask)).await,
        Err(why) => vec![Err(format!("{name}: {why}"))],
    }
}

async fn listing(place: SocketAddr, key: Fingerprint) -> io::Result<Listing> {
    let check = KeyCheck::new(Some(key));
    let stream = check.secure(TcpStream::connect(place).await?).await;
    if check.has_failed() {
        return Err(io::Error::other("it has another key"));
    }
    match decode::<(u32, Listing)>(&get(stream?, LISTING_PATH).await?) {
        Ok((VERSION, listing)) => Ok(listing),
        Ok(_) | Err(_) => Err(io::Error::other("it speaks another version of the protocol")),
    }
}

/// Asks the server at `address` whether its loop is running.
pub fn probe(address: SocketAddr) -> io::Result<()> {
    let ask = async { get(TcpStream::connect(address).await?, "/healthz").await };
    crate::system::runtime()?.block_on(in_time(ask)).map(drop)
}

async fn in_time<T>(work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

/// The body at `path` of one of our own servers, which closes the connection after it.
async fn get(mut stream: impl Duplex, path: &str) -> io::Result<Vec<u8>> {
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
    stream.flush().await?;
    let mut bytes = Vec::new();
    stream.take(MAX_RESPONSE_BYTES).read_to_end(&mut bytes).await?;
    let mut headers = [httparse::EMPTY_HEADER; 8];
    let mut response = httparse::Response::new(&mut headers);
    match (response.parse(&bytes), response.code) {
        (Ok(httparse::Status::Complete(head)), Some(200)) => Ok(bytes[head..].to_vec()),
        (_, Some(code)) => Err(io::Error::other(format!("it answered {code}"))),
        (_, None) => Err(io::Error::other("it gave no answer")),
    }
}
